#include "jit/check/WatchAccesses.h"

#include "jit/check/CheckedAccess.h"
#include "jit/check/Hooks.h"
#include "jit/check/Origins.h"
#include "jit/check/Sites.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// An i64 that is the same for the same scalar or vector.
Value *digestOf(IRBuilderBase &builder, Value *value) {
  Type *type = value->getType();
  if (const auto *vector = dyn_cast<FixedVectorType>(type)) {
    constexpr uint64_t goldenRatio = 0x9e3779b97f4a7c15;
    Value *digest = builder.getInt64(0);
    for (unsigned index = 0; index < vector->getNumElements(); ++index)
      digest = builder.CreateAdd(builder.CreateMul(digest, builder.getInt64(goldenRatio)),
                                 digestOf(builder, builder.CreateExtractElement(value, index)));
    return digest;
  }
  value = builder.CreateFreeze(value);
  if (type->isPointerTy()) return builder.CreatePtrToInt(value, builder.getInt64Ty());
  return builder.CreateZExtOrTrunc(builder.CreateBitCast(value, builder.getIntNTy(type->getScalarSizeInBits())),
                                   builder.getInt64Ty());
}

void watch(CheckedAccess &access, const Origin &origin, abi::CheckTable &table) {
  IRBuilder<> builder(access.instruction);
  auto *copy = dyn_cast<MemIntrinsic>(access.instruction);
  Value *digest = builder.getInt64(0);
  if (auto *store = dyn_cast<StoreInst>(access.instruction)) {
    access.site.isCopy = store->getValueOperand()->getType()->isAggregateType();
    if (!access.site.isCopy) digest = digestOf(builder, store->getValueOperand());
  }

  Value *address = access.address->get();
  Value *safe = callHook(builder, Hook::Access,
                         {addSite(table, *access.instruction, access.site), origin.variable, origin.start, address,
                          builder.CreateZExtOrTrunc(access.bytes, builder.getInt64Ty()), digest});
  if (copy) {
    // Nothing could stand in for a stretch of any length.
    Value *length = copy->getLength();
    copy->setLength(
        builder.CreateSelect(builder.CreateICmpEQ(safe, address), length, Constant::getNullValue(length->getType())));
  } else {
    access.address->set(safe);
    table.largestAccess = std::max(table.largestAccess, cast<ConstantInt>(access.bytes)->getZExtValue());
  }
}

} // namespace

void watchAccesses(Function &kernel, const abi::KernelInfo &info, abi::CheckTable &table) {
  EliminateUnreachableBlocks(kernel); // A pointer there may be computed from itself.
  Origins origins(kernel, info, table);
  for (CheckedAccess &access : findAccesses(kernel)) {
    if (access.fitsOwnVariable() == true) continue;
    const Origin origin = origins.of(access.address->get());
    if (access.site.writes()) origins.noteWrite(origin);
    watch(access, origin, table);
  }
  origins.declareEscapedVariables();
}

} // namespace weft::jit
