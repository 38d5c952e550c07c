#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

/// Tells the tools that watch a process from outside about code that is in no file. Callers take turns.
namespace weft::jit {

struct LoadedSection {
  uint64_t address = 0;
  uint64_t bytes = 0;
};

/// By name.
using LoadedSections = std::map<std::string, LoadedSection, std::less<>>;

/// If an object file has source lines, gdb knows of it for as long as this lives.
class DebuggerEntry {
public:
  DebuggerEntry(std::string_view object, const LoadedSections &sections);
  ~DebuggerEntry();

private:
  struct Registered;
  std::unique_ptr<Registered> registered;
};

/// If WEFT_PERF is set, names the code in the file where perf looks for it.
void tellPerf(const std::string &name, const LoadedSections &sections);

} // namespace weft::jit
