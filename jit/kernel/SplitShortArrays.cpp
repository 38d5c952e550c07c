#include "jit/kernel/SplitShortArrays.h"

#include "jit/analysis/Neighbours.h"
#include "jit/analysis/Structure.h"
#include "jit/kernel/PrivateArray.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// An index that the work-items share makes a plain load or store, which is better still. A loop that they leave one by
/// one may well be fastest without vectors, where blends are a poor way to reach an element.
bool gainsFromSplitting(const PrivateArray &array, const Shapes &shapes, const LoopInfo &loops) {
  const auto isInRaggedLoop = [&](const Instruction *access) {
    const Loop *loop = loops.getLoopFor(access->getParent());
    while (loop && !shapes.hasDivergentExit(*loop)) loop = loop->getParentLoop();
    return loop != nullptr;
  };
  // To the analysis each work-item's variable is at an address of its own, so only the indices can tell.
  const auto differs = [&](Instruction *access) {
    const Value *pointer = getLoadStorePointerOperand(access);
    for (; const auto *step = dyn_cast<GetElementPtrInst>(pointer); pointer = step->getPointerOperand())
      if (any_of(step->indices(), [&](const Value *index) { return !shapes[index].isUniform(); })) return true;
    if (const auto *choice = dyn_cast<SelectInst>(pointer)) return !shapes[choice->getCondition()].isUniform();
    return isa<PHINode>(pointer) && shapes.deferrals().isDivergentJoin(cast<PHINode>(pointer)->getParent());
  };
  return all_of(array.accesses, [&](Instruction *access) {
    int64_t offset = 0;
    const Value *base =
        GetPointerBaseWithConstantOffset(getLoadStorePointerOperand(access), offset, access->getDataLayout());
    return isPlainAccess(*access) && !getLoadStoreType(access)->isPointerTy() &&
           (isa<AllocaInst>(base) || (differs(access) && !isInRaggedLoop(access)));
  });
}

void split(const PrivateArray &array) {
  IRBuilder<> builder(array.variables[0]);
  Type *type = getLoadStoreType(array.accesses[0]);
  SmallVector<Value *> elements;
  while (elements.size() < array.length()) elements.push_back(builder.CreateAlloca(type));
  builder.SetInsertPointPastAllocas(array.variables[0]->getFunction());
  for (Value *element : elements) builder.CreateStore(Constant::getNullValue(type), element);
  array.replaceByNumbers();

  for (Instruction *access : array.accesses) {
    builder.SetInsertPoint(access);
    Value *number = builder.CreatePtrToInt(getLoadStorePointerOperand(access), builder.getInt32Ty());
    Value *loaded = nullptr;
    for (const auto [index, element] : enumerate(elements)) {
      Value *isMeant = builder.CreateICmpEQ(number, builder.getInt32(PrivateArray::origin + index * array.elementSize));
      Value *old = builder.CreateLoad(type, element);
      if (isa<StoreInst>(access))
        builder.CreateStore(builder.CreateSelect(isMeant, builder.CreateBitCast(access->getOperand(0), type), old),
                            element);
      else
        loaded = loaded ? builder.CreateSelect(isMeant, old, loaded) : old;
    }
    if (loaded) access->replaceAllUsesWith(builder.CreateBitCast(loaded, access->getType()));
    access->eraseFromParent();
  }
}

} // namespace

bool splitShortArrays(Function &kernel, Passes &passes) {
  if (findShortArrays(kernel).empty()) return false;
  passes.canonicalize(kernel);
  std::vector<PrivateArray> arrays = findShortArrays(kernel);
  {
    const Structure structure(kernel, passes);
    const Shapes shapes(structure.order);
    std::erase_if(arrays,
                  [&](const PrivateArray &array) { return !gainsFromSplitting(array, shapes, structure.loops); });
  }
  passes.forget();
  for_each(arrays, split);
  return !arrays.empty();
}

} // namespace weft::jit
