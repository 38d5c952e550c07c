#include "jit/kernel/ExpandMemoryCalls.h"

#include "jit/Structured.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr uint64_t maxStraightUnits = 64;

/// The size of the first scalar in the private variable that `pointer` points into, or 0.
uint64_t elementSizeAt(const Value *pointer) {
  const auto *variable = dyn_cast<AllocaInst>(getUnderlyingObject(pointer));
  if (!variable) return 0;
  Type *type = variable->getAllocatedType();
  while (type->getNumContainedTypes() > 0) type = type->getContainedType(0);
  return variable->getDataLayout().getTypeAllocSize(type);
}

/// A private array whose accesses all have one size can be interleaved, so its elements are the unit of choice.
uint64_t unitOf(const MemIntrinsic &call) {
  uint64_t unit = elementSizeAt(call.getRawDest());
  if (const auto *copy = dyn_cast<MemTransferInst>(&call); copy && !unit) unit = elementSizeAt(copy->getRawSource());
  if (!unit || unit > 8) unit = 4;
  const unsigned zeros = computeKnownBits(call.getLength(), call.getDataLayout()).countMinTrailingZeros();
  return std::min(unit, uint64_t(1) << std::min(zeros, 3U));
}

void expand(MemIntrinsic &call) {
  IRBuilder<> builder(&call);
  const uint64_t unit = unitOf(call);
  IntegerType *type = builder.getIntNTy(unit * 8);
  Value *count = builder.CreateLShr(builder.CreateZExtOrTrunc(call.getLength(), builder.getInt64Ty()), Log2_64(unit));
  const auto *copy = dyn_cast<MemTransferInst>(&call);
  const auto read = [&](Value *index) -> Value * {
    if (copy)
      return builder.CreateAlignedLoad(type, builder.CreateGEP(type, copy->getRawSource(), index), Align(1),
                                       call.isVolatile());
    return builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(call).getValue(), type),
                             builder.getInt(APInt::getSplat(unit * 8, APInt(8, 1))));
  };
  const auto write = [&](Value *index, Value *value) {
    builder.CreateAlignedStore(value, builder.CreateGEP(type, call.getRawDest(), index), Align(1), call.isVolatile());
  };

  if (const auto *known = dyn_cast<ConstantInt>(count); known && known->getZExtValue() <= maxStraightUnits) {
    SmallVector<Value *> values;
    for (uint64_t index = 0; index < known->getZExtValue(); ++index) values.push_back(read(builder.getInt64(index)));
    for (const auto [index, value] : enumerate(values)) write(builder.getInt64(index), value);
  } else {
    Value *backward = isa<MemMoveInst>(call) ? builder.CreateICmpUGT(call.getRawDest(), copy->getRawSource()) : nullptr;
    emitBefore(builder, call, [&] {
      emitLoop(builder, "copy", builder.getInt64(0), count, 1, [&](Value *index) {
        if (backward) index = builder.CreateSelect(backward, builder.CreateAdd(count, builder.CreateNot(index)), index);
        write(index, read(index));
      });
    });
  }
  call.eraseFromParent();
}

} // namespace

void expandMemoryCalls(Function &kernel) {
  SmallVector<MemIntrinsic *> calls;
  for (Instruction &instruction : make_early_inc_range(instructions(kernel))) {
    if (instruction.isLifetimeStartOrEnd())
      instruction.eraseFromParent();
    else if (auto *call = dyn_cast<MemIntrinsic>(&instruction))
      calls.push_back(call);
  }
  for (MemIntrinsic *call : calls) expand(*call);
}

} // namespace weft::jit
