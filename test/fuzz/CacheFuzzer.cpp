// A file in the disk cache. One whose checksum is right is trusted as code, so nothing here is linked.

#include "Fuzzer.h"
#include "jit/CacheEntry.h"
#include "jit/DiskCache.h"

#include <fstream>
#include <unistd.h>

namespace {

struct Folder {
  ~Folder() { std::filesystem::remove_all(path); }

  std::filesystem::path path = std::filesystem::temp_directory_path() / ("weft-fuzz-" + std::to_string(getpid()));
};

} // namespace

void feed(std::string_view input) {
  static const Folder folder;
  const weft::jit::DiskCache cache(folder.path);
  cache.store("key", input);
  require(cache.load("key") == input, "an entry loads as it was stored");

  std::ofstream(folder.path / "key", std::ios::binary) << input;
  // The fuzzer watches comparisons, and so does find the right checksum now and then.
  const std::optional<std::string> loaded = cache.load("key");
  require(!loaded || input.substr(sizeof(uint64_t)) == *loaded, "a file is a miss, or gives what follows its checksum");

  if (const auto compiled = weft::jit::fromCacheEntry(input)) {
    const auto again = weft::jit::fromCacheEntry(weft::jit::toCacheEntry(*compiled));
    require(again && again->output == compiled->output, "an entry that is written again holds the same code");
  }
}
