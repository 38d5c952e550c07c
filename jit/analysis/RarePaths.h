#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Dominators.h>

namespace weft::jit {

/// Whether the branch to a block says that it is hardly ever taken, as that to a math function's slow path does.
bool isRarelyEntered(const llvm::BasicBlock &block);

using BlockSet = llvm::SmallPtrSet<const llvm::BasicBlock *, 8>;

/// The blocks below `start` in the dominator tree to which the way from there leads through a rarely entered one.
BlockSet findRareBlocks(const llvm::DomTreeNode &start);

} // namespace weft::jit
