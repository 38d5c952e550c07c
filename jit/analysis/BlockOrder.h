#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace llvm {
class BasicBlock;
class DominatorTree;
class Function;
class LoopInfo;
} // namespace llvm

namespace weft::jit {

/// The order in which a tile visits blocks. It is topological apart from back edges, and compact: each loop is one
/// run of it, and so is everything in a loop that a block dominates.
///
/// The function is in canonical form (see Passes::canonicalize).
class BlockOrder {
public:
  BlockOrder(llvm::Function &function, const llvm::DominatorTree &dominators, const llvm::LoopInfo &loops);

  llvm::ArrayRef<llvm::BasicBlock *> blocks() const { return order; }
  unsigned positionOf(const llvm::BasicBlock *block) const { return positions.at(block); }
  /// The position after the last block, to which a return leads.
  unsigned end() const { return order.size(); }

  /// The blocks that come to life at this one: those that it dominates immediately, except that a block after a loop
  /// belongs to the loop's header.
  llvm::ArrayRef<llvm::BasicBlock *> childrenOf(const llvm::BasicBlock *block) const;

private:
  std::vector<llvm::BasicBlock *> order;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> positions;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::SmallVector<llvm::BasicBlock *, 2>> children;
};

} // namespace weft::jit
