#include "jit/analysis/RarePaths.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/ProfDataUtils.h>

using namespace llvm;

namespace weft::jit {

bool isRarelyEntered(const BasicBlock &block) {
  const BasicBlock *predecessor = block.getSinglePredecessor();
  SmallVector<uint32_t, 2> weights;
  if (!predecessor || !extractBranchWeights(*predecessor->getTerminator(), weights)) return false;
  const unsigned own = predecessor->getTerminator()->getSuccessor(0) == &block ? 0 : 1;
  return weights[own] < weights[1 - own] / 100;
}

BlockSet findRareBlocks(const DomTreeNode &start) {
  BlockSet rare;
  for (const DomTreeNode *node : depth_first(&start))
    if (node != &start && (isRarelyEntered(*node->getBlock()) || rare.contains(node->getIDom()->getBlock())))
      rare.insert(node->getBlock());
  return rare;
}

} // namespace weft::jit
