// What the fuzzers share: the entry point, and the sanitizers' options.

#include "Fuzzer.h"

#include "weft/Error.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

void require(bool holds, const char *promise) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the runtimes dictate the names.

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
  try {
    feed({reinterpret_cast<const char *>(bytes), count});
  } catch (const weft::Error &error) {
    require(error.kind() != weft::Error::Kind::Internal, error.what());
  }
  return 0;
}

/// LLVM's allocators poison memory where their headers are instrumented, and its libraries would never undo that.
extern "C" [[gnu::visibility("default")]] const char *__asan_default_options() {
  return "allow_user_poisoning=0:quarantine_size_mb=64:malloc_context_size=4";
}

// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
