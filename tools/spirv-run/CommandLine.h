#pragma once

#include "Comparison.h"
#include "Status.h"
#include "Sweep.h"

namespace spirv_run {

struct Command;

/// Does what a command says.
using Verb = Status (*)(const Command &);

/// A command line, with its `--args` files read. Words that depend on the kernel are still text.
struct Command {
  Verb verb = nullptr;
  std::vector<std::string> words; ///< As given, with the verb first and without the sweeps.
  std::vector<Sweep> sweeps;      ///< The other members are as at their first point.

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
  std::string device = "weft";

  std::vector<std::string> prints;
  std::vector<std::string> outputs;
  std::vector<std::string> expectations;
  Tolerance tolerance;
  std::string jsonPath;

  double seconds = 1;
  bool restores = true;
  double flops = 0;
  double bytes = 0;
  std::string baselinePath;
  double threshold = 0.1;
  std::string plotPath;

  std::vector<std::string> rivals;
  bool timesRivals = false;

  bool showsRemarks = false;
  std::string stage;
  std::string cpu;
  std::string listingPath;
};

/// Returns nothing if the words ask only for help or the version, which it has then printed.
std::optional<Command> parseCommandLine(const std::vector<std::string> &given);

/// The command at one point of its sweeps. A key is the first of these that there is: an argument that is given by
/// name, a `{KEY}` in the words, an option of the launch, and a parameter. A `{KEY}` is filled in whichever it is.
Command commandAt(const Command &command, const Point &point);

} // namespace spirv_run
