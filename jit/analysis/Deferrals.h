#pragma once

#include "jit/analysis/BlockOrder.h"

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace weft::jit {

/// Partial linearization, after Moll and Hack (PLDI 2018).
///
/// A tile has one program counter, which moves through the BlockOrder. Where its lanes disagree at a branch, it goes
/// to the earlier side and defers the other. At any branch it goes to the earliest among the branch's targets and the
/// deferred blocks, so a uniform branch stays a branch and no deferred block is ever passed by.
///
/// Two things follow. Where nothing is deferred, all lanes are active. And lanes can arrive at a block from different
/// predecessors, or in different iterations, only if it is already deferred at one of its predecessors.
class Deferrals {
public:
  /// Positions in the order, rising.
  using Set = llvm::SmallVector<unsigned, 4>;

  explicit Deferrals(const BlockOrder &order) : order(order), deferred(order.end() + 1) {}

  /// The blocks for which lanes may be waiting while the tile is at `block`.
  const Set &at(const llvm::BasicBlock *block) const { return deferred[order.positionOf(block)]; }
  bool isDeferredAt(const llvm::BasicBlock *target, const llvm::BasicBlock *block) const;
  bool isDivergentJoin(const llvm::BasicBlock *block) const;

  /// Where the tile goes from `block` when its active lanes go to the positions `targets`.
  unsigned next(const llvm::BasicBlock *block, llvm::ArrayRef<unsigned> targets) const;

  /// Passes what is deferred at `block` on to where the tile goes next. Returns whether that changed anything.
  bool propagate(const llvm::BasicBlock *block, bool divergentBranch);

private:
  bool flow(const llvm::BasicBlock *block, llvm::ArrayRef<unsigned> targets);

  const BlockOrder &order;
  std::vector<Set> deferred;
};

} // namespace weft::jit
