#pragma once

#include "abi/Printf.h"

#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weft {

/// Formats as OpenCL's printf does. Empty if the format is malformed, or asks for arguments that are not there.
std::optional<std::string> formatPrintf(std::string_view format, std::span<const abi::PrintfRecord> records);

/// Collects what a launch prints. abi::Launch::host points to one, and any thread may append to it.
/// It allocates nothing until something is printed.
class PrintfBuffer {
public:
  /// More text than this is written out at once, so none is ever dropped.
  static constexpr size_t capacity = size_t(1) << 20;

  void append(std::string_view more);

  /// Returns whether it is the launch's first.
  bool noteFailedAssertion();

  /// Writes the text to standard output, and then throws an Error if an assertion has failed. The runtime calls it when
  /// the launch ends, before its event completes.
  void flush();

private:
  void flushLocked();

  std::mutex mutex;
  std::string text;
  bool hasFailedAssertion = false;
};

/// The host's side of printf: appends to the PrintfBuffer at `host`. Returns 0, or -1 if nothing was printed.
int printFromKernel(void *host, const char *format, const abi::PrintfRecord *records, uint32_t count) noexcept;

/// The host's side of a failed `assert`: tells the PrintfBuffer at `host`, and writes a launch's first to standard
/// error.
void failAssertionFromKernel(void *host, const char *condition, const char *file, uint64_t line, const char *function,
                             uint64_t globalX, uint64_t globalY, uint64_t globalZ, uint64_t localX, uint64_t localY,
                             uint64_t localZ) noexcept;

} // namespace weft
