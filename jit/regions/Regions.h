#pragma once

#include "builtins/group/Combine.h"
#include "jit/Passes.h"
#include "jit/regions/Scratch.h"

#include <vector>

namespace llvm {
class GlobalVariable;
}

namespace weft::jit {

/// A reduction or scan over the group, made once when all work-items have put their values into an array.
struct Collective {
  builtins::Combination how;
  llvm::Type *type;
  uint64_t values; ///< An array in scratch memory. A scan replaces its elements.
  uint64_t result; ///< Another, whose first element takes a reduction's result.
};

/// A value that is the same for the whole group and lives across a barrier. Regions load `current` and store `next`,
/// so that each tile of a region finds the old value. Both only stand in for variables of the group function.
struct SharedValue {
  llvm::GlobalVariable *current;
  llvm::GlobalVariable *next;
};

/// What a work-item does from the kernel's start, or from a barrier, to the next barrier or its end.
struct Region {
  llvm::Function *function;             ///< Has the kernel's parameters.
  std::optional<Collective> collective; ///< To be made before the region runs.
  std::vector<SharedValue> outputs;
  std::vector<unsigned> successors; ///< The regions that it can lead to.
  bool mayReturn = false;
};

struct Regions {
  /// The position of a work-item that has ended.
  static constexpr uint64_t finished = UINT64_MAX;

  std::vector<Region> list; ///< The first is where the kernel starts.
  std::vector<SharedValue> shared;

  /// If all work-items are sure to reach the same barriers, a region stores the next one's index in `position.next`.
  /// If not, each work-item has its own position in the array `positions`: the barriers that it has passed, times the
  /// number of regions, plus its next region. A region then runs those whose position is `position.current`.
  SharedValue position{};
  std::optional<uint64_t> positions;
};

/// Cuts a kernel at its barriers. Code that several barriers lead to is in each of their regions.
///
/// A value that lives across a barrier is recomputed if it follows from ids and shared values, shared if it is uniform,
/// and otherwise saved in an array. With `analyze` false, nothing is taken to be uniform and everything is saved.
Regions splitIntoRegions(llvm::Function &kernel, Passes &passes, Scratch &scratch, bool analyze);

} // namespace weft::jit
