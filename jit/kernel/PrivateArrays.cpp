#include "jit/kernel/PrivateArrays.h"

#include "jit/analysis/Neighbours.h"
#include "jit/analysis/Structure.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool stepsByWholeElements(GetElementPtrInst &address, uint64_t size) {
  SmallMapVector<Value *, APInt, 4> indices;
  APInt constant(64, 0);
  if (!address.collectOffset(address.getDataLayout(), 64, indices, constant)) return false;
  return constant.urem(size) == 0 && all_of(indices, [&](const auto &index) {
           const KnownBits known = computeKnownBits(index.first, address.getDataLayout());
           return known.countMinTrailingZeros() + index.second.countr_zero() >= Log2_64(size);
         });
}

uint64_t bytesOf(const AllocaInst &variable, uint64_t elementSize) {
  return alignTo(variable.getAllocationSize(variable.getDataLayout()).value_or(TypeSize::getFixed(UINT32_MAX)),
                 elementSize);
}

uint64_t lengthOf(const PrivateArray &array) {
  uint64_t bytes = 0;
  for (const AllocaInst *variable : array.variables) bytes += bytesOf(*variable, array.elementSize);
  return bytes / array.elementSize;
}

/// An index that the work-items share makes a plain load or store, which is better still. A loop that they leave one by
/// one may well be fastest without vectors, where blends are a poor way to reach an element.
bool gainsFromSplitting(const PrivateArray &array, const Shapes &shapes, const LoopInfo &loops) {
  const auto isInRaggedLoop = [&](const Instruction *access) {
    SmallVector<BasicBlock *> exiting;
    for (const Loop *loop = loops.getLoopFor(access->getParent()); loop; loop = loop->getParentLoop())
      loop->getExitingBlocks(exiting);
    return any_of(exiting, [&](const BasicBlock *block) { return shapes.hasDivergentBranch(block); });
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

/// An unrolled insertion ends with a store at an index that says which way it left. On each of those ways it is known.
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

void split(const PrivateArray &array) {
  IRBuilder<> builder(array.variables[0]);
  Type *type = getLoadStoreType(array.accesses[0]);
  SmallVector<Value *> elements;
  while (elements.size() < lengthOf(array)) elements.push_back(builder.CreateAlloca(type));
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

std::optional<PrivateArray> PrivateArray::around(AllocaInst &variable) {
  PrivateArray array;
  array.pointers.insert(&variable);
  for (size_t next = 0; next < array.pointers.size(); ++next) {
    Value *pointer = array.pointers[next];
    if (!isa<AllocaInst, GetElementPtrInst, PHINode, SelectInst>(pointer)) return std::nullopt;
    if (auto *own = dyn_cast<AllocaInst>(pointer)) array.variables.push_back(own);
    for (Value *source : cast<User>(pointer)->operand_values())
      if (source->getType()->isPointerTy()) array.pointers.insert(source);
    for (Use &use : pointer->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1))
        array.accesses.push_back(user);
      else
        array.pointers.insert(user);
    }
  }

  const auto sizeOf = [](const Instruction *access) { return accessSize(*access); };
  if (array.accesses.empty() || !all_equal(map_range(array.accesses, sizeOf))) return std::nullopt;
  const uint64_t size = array.elementSize = sizeOf(array.accesses[0]);
  const bool aligned =
      isPowerOf2_64(size) && size <= 8 && all_of(array.pointers, [&](Value *pointer) {
        return !isa<GetElementPtrInst>(pointer) || stepsByWholeElements(*cast<GetElementPtrInst>(pointer), size);
      });
  return aligned ? std::optional(std::move(array)) : std::nullopt;
}

void PrivateArray::replaceByNumbers() const {
  for (Value *pointer : pointers)
    if (auto *address = dyn_cast<GetElementPtrInst>(pointer)) address->setNoWrapFlags(GEPNoWrapFlags::none());
  uint64_t number = origin;
  for (AllocaInst *variable : variables) {
    Constant *start = ConstantInt::get(Type::getInt64Ty(variable->getContext()), number);
    variable->replaceAllUsesWith(ConstantExpr::getIntToPtr(start, variable->getType()));
    number += bytesOf(*variable, elementSize);
  }
}

bool splitShortArrays(Function &kernel, Passes &passes) {
  const auto findShortArrays = [&] {
    std::vector<PrivateArray> arrays;
    SmallPtrSet<const AllocaInst *, 8> seen;
    for (Instruction &instruction : kernel.getEntryBlock()) {
      auto *variable = dyn_cast<AllocaInst>(&instruction);
      std::optional<PrivateArray> array =
          variable && !seen.contains(variable) ? PrivateArray::around(*variable) : std::nullopt;
      if (!array) continue;
      seen.insert_range(array->variables);
      if (lengthOf(*array) <= maxShortLength) arrays.push_back(std::move(*array));
    }
    return arrays;
  };
  bool movedAny = false;
  for (const PrivateArray &array : findShortArrays())
    for (Instruction *access : array.accesses)
      movedAny |= isa<StoreInst>(access) && moveOntoEdges(*cast<StoreInst>(access));
  if (movedAny) {
    passes.forget();
    passes.run(kernel, "adce,sroa");
  }
  if (findShortArrays().empty()) return movedAny;

  passes.canonicalize(kernel);
  std::vector<PrivateArray> arrays = findShortArrays();
  {
    const Structure structure(kernel, passes);
    const Shapes shapes(structure.order);
    std::erase_if(arrays,
                  [&](const PrivateArray &array) { return !gainsFromSplitting(array, shapes, structure.loops); });
  }
  passes.forget();
  for_each(arrays, split);
  return movedAny || !arrays.empty();
}

} // namespace weft::jit
