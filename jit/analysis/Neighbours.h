#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <vector>

namespace llvm {
class AAResults;
class BasicBlock;
class Instruction;
class ScalarEvolution;
} // namespace llvm

namespace weft::jit {

/// Loads, or stores, of one size in one block, whose addresses differ by whole elements. Nothing between them stands
/// in the way of making all the loads at the first one's place, or all the stores at the last one's.
struct Neighbours {
  struct Member {
    llvm::Instruction *access;
    int64_t index; ///< In elements, from the first member's address.
  };
  llvm::SmallVector<Member, 4> members; ///< By rising index, and each index once.

  /// The member at whose place they can all be made.
  const Member &anchor() const;
  /// The members from `first` on, at most `count`, with indices from 0.
  Neighbours slice(size_t first, size_t count) const;
  /// How many members from `first` on follow each other without a gap.
  size_t runLength(size_t first) const;
};

/// Sorts the plain accesses that `wanted` accepts into sets of neighbours, some of which have only one member.
std::vector<Neighbours> findNeighbours(llvm::BasicBlock &block, llvm::ScalarEvolution &addresses,
                                       llvm::AAResults &aliases,
                                       llvm::function_ref<bool(const llvm::Instruction &)> wanted);

/// Whether a vector of the accessed type lies in memory as an array of it does, and the access is neither atomic nor
/// volatile.
bool isPlainAccess(const llvm::Instruction &instruction);
uint64_t accessSize(const llvm::Instruction &access);

} // namespace weft::jit
