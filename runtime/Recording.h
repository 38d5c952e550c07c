#pragma once

#include "runtime/Kernel.h"
#include "runtime/Transfer.h"

#include <variant>

namespace weft::runtime {

/// What a copy or a fill may take on a slow machine, at a byte in each nanosecond.
Duration longestTransferTime(const Box &target);

/// Commands that have been checked once, and can be run any number of times as one. They run in the order in which
/// they were added. Once the last is added, several threads may run them at once.
class Recording {
public:
  /// It keeps the arguments that the kernel has now.
  void launch(const Kernel &kernel, const Range &range);
  void copy(const Box &target, const Box &source) { steps.emplace_back(Copy{target, source}); }
  void fill(const Box &target, const Pattern &pattern) { steps.emplace_back(Fill{target, pattern}); }

  size_t size() const { return steps.size(); }

  /// Runs the first commands, for as long as they need no compile and should all fit in `patience`. Returns how many.
  size_t runWhileQuick(Leader &leader, Duration patience) const;
  void runFrom(size_t first, Leader &leader) const;

private:
  struct Launch {
    Kernel kernel;
    Range range;

    void run(Leader &leader) const;
    bool runIfQuick(Leader &leader, Duration &patience) const;
  };

  template <class Source, void (*Run)(const Box &, const Source &, Leader &)> struct Transfer {
    Box target;
    Source source;

    void run(Leader &leader) const { Run(target, source, leader); }
    bool runIfQuick(Leader &leader, Duration &patience) const;
  };
  using Copy = Transfer<Box, runCopy>;
  using Fill = Transfer<Pattern, runFill>;

  std::vector<std::variant<Launch, Copy, Fill>> steps;
};

} // namespace weft::runtime
