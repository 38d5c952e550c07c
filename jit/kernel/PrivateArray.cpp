#include "jit/kernel/PrivateArray.h"

#include "jit/analysis/Neighbours.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/KnownBits.h>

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

uint64_t PrivateArray::length() const {
  uint64_t bytes = 0;
  for (const AllocaInst *variable : variables) bytes += bytesOf(*variable, elementSize);
  return bytes / elementSize;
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

std::vector<PrivateArray> findShortArrays(Function &kernel) {
  std::vector<PrivateArray> arrays;
  SmallPtrSet<const AllocaInst *, 8> seen;
  for (Instruction &instruction : kernel.getEntryBlock()) {
    auto *variable = dyn_cast<AllocaInst>(&instruction);
    std::optional<PrivateArray> array =
        variable && !seen.contains(variable) ? PrivateArray::around(*variable) : std::nullopt;
    if (!array) continue;
    seen.insert_range(array->variables);
    if (array->length() <= maxShortLength) arrays.push_back(std::move(*array));
  }
  return arrays;
}

} // namespace weft::jit
