#pragma once

#include <string>

namespace weft {

/// What the environment asks of Weft. docs/settings.md describes each variable.
struct Settings {
  unsigned threads = 0;           ///< WEFT_THREADS; 0 is one for each CPU that the process may use.
  unsigned memory = 0;            ///< WEFT_MEMORY, in MiB; 0 is all that the process may use.
  unsigned width = 0;             ///< WEFT_WIDTH; 0 lets the compiler choose, 1 is the reference path.
  std::string cpu;                ///< WEFT_CPU; empty is the host.
  std::string specialize = "hot"; ///< WEFT_SPECIALIZE: "hot", "always" or "never".
  std::string dump;               ///< WEFT_DUMP; a stage of the compiler, or empty.
  bool cache = true;              ///< WEFT_CACHE
  bool check = false;             ///< WEFT_CHECK
  bool perf = false;              ///< WEFT_PERF
  bool verify = false;            ///< WEFT_VERIFY; checks the IR after every stage, not only the last.
  bool log = false;               ///< WEFT_LOG
};

/// Whether WEFT_WIDTH, and the option of the same meaning, can have this value.
constexpr bool isValidWidth(unsigned width) { return width <= 256 && (width & (width - 1)) == 0; }

/// Read once, at first use. Throws an Error that names a variable whose value makes no sense.
const Settings &settings();

/// Writes a line to standard error if WEFT_LOG is set.
void log(const std::string &line);

} // namespace weft
