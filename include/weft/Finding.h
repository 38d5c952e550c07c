#pragma once

#include "weft/Range.h"

#include <string>
#include <vector>

namespace weft {

/// A fault that a checked launch has met. Its repeats at the same line are folded into the first.
struct Finding {
  enum class Kind {
    OutOfBounds,
    InvalidAddress, ///< Null, freed, or in no memory at all.
    WriteToConstant,
    Misaligned,
    DataRace,
    UninitializedRead,
    DivergentBarrier,
  };

  /// What one work-item did.
  struct Action {
    Size workItem;    ///< Its global id.
    std::string file; ///< Empty if the module has no source lines.
    unsigned line = 0;
  };

  Kind kind = Kind::OutOfBounds;
  std::string message; ///< All that is known, in a few lines for people to read.

  /// The first is the faulty one. A race has the earlier access too, and a barrier a work-item that stayed away.
  std::vector<Action> actions;

  std::string object;       ///< The name of the argument or variable, if it has one.
  uint64_t objectBytes = 0; ///< Its size.
  int64_t offset = 0;       ///< Of the access, in bytes from the object's start.
  uint64_t bytes = 0;       ///< Of the access.
  uint64_t count = 1;       ///< How often it happened.
};

} // namespace weft
