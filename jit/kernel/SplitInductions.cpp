#include "jit/kernel/SplitInductions.h"

#include "jit/analysis/Structure.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// A loop that goes on under a condition takes along the side of a `select` which that condition chooses.
void foldSelectsOnBackEdge(const Loop &loop) {
  const BasicBlock *latch = loop.getLoopLatch(), *exiting = latch->getSinglePredecessor();
  const auto *branch = exiting ? dyn_cast<BranchInst>(exiting->getTerminator()) : nullptr;
  if (!branch || !branch->isConditional()) return;
  for (PHINode &phi : loop.getHeader()->phis())
    if (auto *choice = dyn_cast<SelectInst>(phi.getIncomingValueForBlock(latch));
        choice && choice->getCondition() == branch->getCondition())
      phi.setIncomingValueForBlock(latch,
                                   branch->getSuccessor(0) == latch ? choice->getTrueValue() : choice->getFalseValue());
}

/// The addition that takes `phi` to its next value, if it adds something uniform.
Instruction *findUniformStep(PHINode &phi, const Loop &loop, const Shapes &shapes) {
  auto *next = dyn_cast<Instruction>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  if (!next || (next->getOpcode() != Instruction::Add && !isa<GetElementPtrInst>(next))) return nullptr;
  if (!phi.getType()->isIntOrPtrTy() || count(next->operand_values(), &phi) != 1) return nullptr;
  if (isa<GetElementPtrInst>(next) && (next->getOperand(0) != &phi)) return nullptr;
  const bool uniform =
      all_of(next->operand_values(), [&](Value *operand) { return operand == &phi || shapes[operand].isUniform(); });
  return uniform ? next : nullptr;
}

void split(PHINode &phi, Instruction &next, const Loop &loop) {
  const bool isPointer = phi.getType()->isPointerTy();
  IRBuilder<> builder(&next);
  Value *step = isPointer ? emitGEPOffset(&builder, phi.getDataLayout(), &next, true)
                          : next.getOperand(next.getOperand(0) == &phi ? 1 : 0);
  PHINode *offset = PHINode::Create(step->getType(), 2, "offset", phi.getIterator());
  offset->addIncoming(Constant::getNullValue(step->getType()), loop.getLoopPreheader());
  offset->addIncoming(builder.CreateAdd(offset, step), loop.getLoopLatch());

  builder.SetInsertPoint(loop.getHeader()->getFirstInsertionPt());
  Value *start = phi.getIncomingValueForBlock(loop.getLoopPreheader());
  phi.replaceAllUsesWith(isPointer ? builder.CreatePtrAdd(start, offset) : builder.CreateAdd(start, offset));
  phi.eraseFromParent();
}

} // namespace

void splitInductions(Function &kernel, Passes &passes) {
  passes.canonicalize(kernel);
  const Structure structure(kernel, passes);
  if (structure.loops.empty()) return;
  for (const Loop *loop : structure.loops.getLoopsInPreorder()) foldSelectsOnBackEdge(*loop);
  const Shapes shapes(structure.order);

  SmallVector<std::tuple<PHINode *, Instruction *, const Loop *>> inductions;
  for (const Loop *loop : structure.loops.getLoopsInPreorder())
    for (PHINode &phi : loop->getHeader()->phis())
      if (Instruction *next = shapes[&phi].isUniform() ? nullptr : findUniformStep(phi, *loop, shapes))
        inductions.emplace_back(&phi, next, loop);
  for (const auto &[phi, next, loop] : inductions) split(*phi, *next, *loop);
  passes.forget();
}

} // namespace weft::jit
