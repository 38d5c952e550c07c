#include "jit/kernel/StoresOntoEdges.h"

#include "jit/kernel/PrivateArray.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool moveOntoEdges(StoreInst &store) {
  auto *address = dyn_cast<GetElementPtrInst>(store.getPointerOperand());
  auto *index = address ? dyn_cast<PHINode>(address->getOperand(address->getNumIndices())) : nullptr;
  BasicBlock *block = store.getParent();
  const auto *stored = dyn_cast<Instruction>(store.getValueOperand());
  const auto isFixed = [&](const Value *operand) { return operand == index || isa<Constant, AllocaInst>(operand); };
  if (!index || index->getParent() != block || !all_of(index->incoming_values(), IsaPred<ConstantInt>) ||
      !all_of(address->operand_values(), isFixed) || (stored && stored->getParent() == block) ||
      any_of(make_range(block->begin(), store.getIterator()), std::mem_fn(&Instruction::mayReadOrWriteMemory)))
    return false;

  for (BasicBlock *from : SmallSetVector<BasicBlock *, 8>(from_range, predecessors(block))) {
    Value *known = index->getIncomingValueForBlock(from);
    IRBuilder<> builder(SplitBlockPredecessors(block, from, ".store")->getTerminator());
    Instruction *own = builder.Insert(address->clone());
    own->replaceUsesOfWith(index, known);
    builder.Insert(store.clone())->setOperand(1, own);
  }
  store.eraseFromParent();
  return true;
}

} // namespace

bool moveStoresOntoEdges(Function &kernel) {
  bool movedAny = false;
  for (const PrivateArray &array : findShortArrays(kernel))
    for (Instruction *access : array.accesses)
      movedAny |= isa<StoreInst>(access) && moveOntoEdges(*cast<StoreInst>(access));
  return movedAny;
}

} // namespace weft::jit
