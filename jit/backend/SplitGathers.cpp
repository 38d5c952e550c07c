#include "jit/backend/SplitGathers.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft::jit {
namespace {

/// Indices are taken out of their vectors before they are extended and scaled, which a load then does by itself.
Value *laneOf(IRBuilderBase &builder, Value *value, unsigned lane) {
  if (!value->getType()->isVectorTy()) return value;
  if (Value *shared = getSplatValue(value)) return shared;
  if (!isa<GetElementPtrInst, SExtInst, ZExtInst>(value)) return builder.CreateExtractElement(value, lane);
  Instruction *copy = cast<Instruction>(value)->clone();
  copy->mutateType(value->getType()->getScalarType());
  for (Use &operand : copy->operands()) operand = laneOf(builder, operand, lane);
  return builder.Insert(copy);
}

} // namespace

void splitGathers(Function &function) {
  for (Instruction &gather : make_early_inc_range(instructions(function))) {
    Value *addresses = nullptr;
    if (!match(&gather, m_MaskedGather(m_Value(addresses), m_AllOnes(), m_Value()))) continue;
    IRBuilder<> builder(&gather);
    auto *type = cast<FixedVectorType>(gather.getType());
    Value *result = PoisonValue::get(type);
    for (unsigned lane = 0; lane < type->getNumElements(); ++lane) {
      Value *loaded = builder.CreateAlignedLoad(type->getElementType(), laneOf(builder, addresses, lane), Align(1));
      result = builder.CreateInsertElement(result, loaded, lane);
    }
    gather.replaceAllUsesWith(result);
    gather.eraseFromParent();
  }
}

} // namespace weft::jit
