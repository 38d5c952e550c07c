#include "jit/vectorizer/HoistUsualSides.h"

#include "jit/analysis/RarePaths.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool isUsualSide(const BasicBlock &block) {
  const BasicBlock *before = block.getSinglePredecessor();
  return before && block.getSingleSuccessor() && !isRarelyEntered(block) &&
         any_of(successors(before), [](const BasicBlock *side) { return isRarelyEntered(*side); });
}

} // namespace

void hoistUsualSides(Function &region) {
  for (BasicBlock *block : to_vector(make_pointer_range(make_filter_range(region, isUsualSide)))) {
    const auto body = make_range(block->begin(), block->getTerminator()->getIterator());
    if (!isUsualSide(*block) ||
        !all_of(body, [](const Instruction &each) { return isSafeToSpeculativelyExecute(&each); }))
      continue;
    BasicBlock *before = block->getSinglePredecessor();
    hoistAllInstructionsInto(before, before->getTerminator(), block);
    TryToSimplifyUncondBranchFromEmptyBlock(block);
  }
}

} // namespace weft::jit
