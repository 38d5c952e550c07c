#include "jit/vectorizer/PeelCoherentIterations.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Structure.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// In instructions.
constexpr size_t maxLoopSize = 300;

/// The branch at the end of the loop's body, if it is the only way out and tests a linear value against a bound.
BranchInst *findBoundTest(const Loop &loop, const Shapes &shapes) {
  const BasicBlock *exiting = loop.getExitingBlock();
  if (!loop.isInnermost() || !exiting || exiting != loop.getLoopLatch()->getSinglePredecessor()) return nullptr;
  size_t size = 0;
  for (const BasicBlock *block : loop.blocks())
    size += any_of(*block, builtins::isSubGroupMeeting) ? maxLoopSize : block->size();

  auto *branch = cast<BranchInst>(loop.getExitingBlock()->getTerminator());
  const auto *test = dyn_cast<ICmpInst>(branch->getCondition());
  if (size >= maxLoopSize || !test || !shapes.hasDivergentBranch(exiting) ||
      !test->getOperand(0)->getType()->isIntegerTy())
    return nullptr;
  const Shape &left = shapes[test->getOperand(0)];
  const Shape &right = shapes[test->getOperand(1)];
  return left.hasScalarForm() && right.hasScalarForm() && (!left.varies[X] || !right.varies[X]) ? branch : nullptr;
}

void peel(const Loop &loop, BranchInst &test) {
  Function &function = *test.getFunction();
  BasicBlock *header = loop.getHeader(), *latch = loop.getLoopLatch(), *preheader = loop.getLoopPreheader();
  BasicBlock *exit = loop.getExitBlock();
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : loop.blocks())
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, ".coherent", &function));
  remapInstructionsInBlocks(blocks, copies);
  const auto copyOf = [&](Value *value) -> Value * { return copies.count(value) ? &*copies[value] : value; };
  preheader->getTerminator()->setSuccessor(0, cast<BasicBlock>(copyOf(header)));

  // Where not all lanes stay, the original test decides for each between the original loop and the exit.
  auto *coherentTest = cast<BranchInst>(copyOf(&test));
  const unsigned staying = test.getSuccessor(0) == latch ? 0 : 1;
  IRBuilder<> builder(coherentTest);
  Value *allStay = builtins::holdsSurely(builder, coherentTest->getCondition(), staying == 0);
  BasicBlock *ragged = BasicBlock::Create(function.getContext(), "ragged", &function);
  builder.CreateCondBr(allStay, coherentTest->getSuccessor(staying), ragged);
  coherentTest->moveBefore(*ragged, ragged->end());
  coherentTest->setSuccessor(staying, header);
  for (PHINode &phi : header->phis()) {
    phi.setIncomingValueForBlock(preheader, copyOf(phi.getIncomingValueForBlock(latch)));
    phi.replaceIncomingBlockWith(preheader, ragged);
  }
  for (PHINode &phi : exit->phis()) phi.addIncoming(copyOf(phi.getIncomingValueForBlock(test.getParent())), ragged);
}

} // namespace

void peelCoherentIterations(Function &region, Passes &passes) {
  passes.canonicalize(region);
  const Structure structure(region, passes);
  if (structure.loops.empty()) return;
  const Shapes shapes(structure.order, structure.evolution, {.lanes = 16, .speculative = true});
  SmallVector<std::pair<const Loop *, BranchInst *>> chosen;
  for (const Loop *loop : structure.loops.getLoopsInPreorder())
    if (BranchInst *test = loop->getLoopLatch()->size() == 1 ? findBoundTest(*loop, shapes) : nullptr)
      chosen.emplace_back(loop, test);
  for (const auto &[loop, test] : chosen) peel(*loop, *test);
  passes.forget();
}

} // namespace weft::jit
