#include "jit/analysis/BlockOrder.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// A post order whose reverse has the smaller side of each branch first, so that in a long chain of `else if` few
/// blocks wait for their turn at any time.
void visitInPostOrder(BasicBlock *block, const DominatorTree &dominators, SmallPtrSetImpl<BasicBlock *> &seen,
                      std::vector<BasicBlock *> &result) {
  if (!seen.insert(block).second) return;
  const auto weight = [&](BasicBlock *side) {
    return dominators[side]->getDFSNumOut() - dominators[side]->getDFSNumIn();
  };
  auto sides = to_vector<2>(successors(block));
  if (sides.size() == 2 && weight(sides[0]) <= weight(sides[1])) std::swap(sides[0], sides[1]);
  for (BasicBlock *side : sides) visitInPostOrder(side, dominators, seen, result);
  result.push_back(block);
}

BasicBlock *parentOf(const BasicBlock *block, const DominatorTree &dominators, const LoopInfo &loops) {
  BasicBlock *parent = dominators[block]->getIDom()->getBlock();
  for (const Loop *loop = loops.getLoopFor(parent); loop && !loop->contains(block); loop = loop->getParentLoop())
    parent = loop->getHeader();
  return parent;
}

} // namespace

BlockOrder::BlockOrder(Function &function, const DominatorTree &dominators, const LoopInfo &loops) {
  dominators.updateDFSNumbers();
  SmallPtrSet<BasicBlock *, 32> seen;
  std::vector<BasicBlock *> postOrder;
  visitInPostOrder(&function.getEntryBlock(), dominators, seen, postOrder);
  for (BasicBlock *block : drop_begin(reverse(postOrder)))
    children[parentOf(block, dominators, loops)].push_back(block);

  for (SmallVector<BasicBlock *> work = {&function.getEntryBlock()}; !work.empty();) {
    BasicBlock *block = work.pop_back_val();
    positions[block] = order.size();
    order.push_back(block);
    const auto &own = children[block];
    const Loop *loop = loops.getLoopFor(block);
    for (const bool inside : {false, true})
      copy_if(reverse(own), std::back_inserter(work),
              [&](BasicBlock *child) { return inside == (!loop || loop->contains(child)); });
  }
}

ArrayRef<BasicBlock *> BlockOrder::childrenOf(const BasicBlock *block) const { return children.at(block); }

} // namespace weft::jit
