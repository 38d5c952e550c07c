#pragma once

#include "Comparison.h"
#include "Status.h"

namespace spirv_run {

struct Command;

/// Does what a command says.
using Verb = Status (*)(const Command &);

/// A command line, with its `--args` files read. Words that depend on the kernel are still text.
struct Command {
  Verb verb = nullptr;

  std::string module;
  std::vector<std::string> linkedModules;
  std::vector<std::string> constants;
  std::string buildOptions;
  unsigned width = 0;

  std::string kernel;
  std::vector<std::string> arguments;
  std::vector<std::string> formats;
  uint64_t seed = 0;
  weft::Range range;
  unsigned threads = 0;

  std::vector<std::string> prints;
  std::vector<std::string> outputs;
  std::vector<std::string> expectations;
  Tolerance tolerance;
  std::string jsonPath;

  bool showsRemarks = false;
  std::string stage;
  std::string cpu;
  std::string listingPath;
};

/// Returns nothing if the words ask only for help or the version, which it has then printed.
std::optional<Command> parseCommandLine(const std::vector<std::string> &words);

} // namespace spirv_run
