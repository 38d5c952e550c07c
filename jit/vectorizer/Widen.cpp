#include "jit/vectorizer/Widen.h"

#include "builtins/Library.h"
#include "ir/Types.h"
#include "jit/kernel/GuardDivision.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool isLaneFunctionCall(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && call->hasFnAttr(builtins::laneFunctionAttribute);
}

Value *widenCall(IRBuilderBase &builder, const CallInst &call, ArrayRef<Value *> operands, unsigned lanes) {
  Type *type = widenType(call.getType(), lanes);
  CallInst *result = nullptr;
  if (isLaneFunctionCall(call)) {
    const Function &scalar = *call.getCalledFunction();
    const auto attributes = AttributeList::get(call.getContext(), scalar.getAttributes().getFnAttrs(), {}, {});
    result = builder.CreateCall(
        builder.GetInsertBlock()->getModule()->getOrInsertFunction((scalar.getName() + ".v" + Twine(lanes)).str(),
                                                                   ir::signatureOf(type, operands), attributes),
        operands);
  } else {
    result = builder.CreateIntrinsic(type, call.getIntrinsicID(), operands);
  }
  result->copyIRFlags(&call);
  return result;
}

/// Vector units don't divide integers, but a quotient of floats that are wide enough truncates to the right one.
Value *widenDivision(IRBuilderBase &builder, Instruction::BinaryOps opcode, Value *dividend, Value *divisor) {
  Type *type = dividend->getType();
  const unsigned bits = type->getScalarSizeInBits();
  Value *shared = getSplatValue(divisor);
  if (shared) shared = builder.CreateFreeze(shared);
  divisor = safeDivisor(builder, opcode, dividend, divisor);
  if (isa<Constant>(divisor) || bits > 32) return builder.CreateBinOp(opcode, dividend, divisor);

  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  Type *real = type->getWithNewType(bits > 16 ? builder.getDoubleTy() : builder.getFloatTy());
  const auto toReal = [&](Value *value) {
    return isSigned ? builder.CreateSIToFP(value, real) : builder.CreateUIToFP(value, real);
  };
  Value *exact = nullptr;
  if (shared && bits > 16 && !isSigned) {
    // The excess lifts a whole quotient over what rounding takes, and no other to the next whole one.
    Value *scalar = builder.CreateSelect(builder.CreateIsNull(shared), ConstantInt::get(shared->getType(), 1), shared);
    scalar = builder.CreateUIToFP(scalar, builder.getDoubleTy());
    Value *inverse = builder.CreateFDiv(ConstantFP::get(builder.getDoubleTy(), 1 + 0x1p-40), scalar);
    exact = builder.CreateFMul(toReal(dividend),
                               builder.CreateVectorSplat(cast<VectorType>(type)->getElementCount(), inverse));
  } else {
    exact = builder.CreateFDiv(toReal(dividend), toReal(divisor));
  }
  Value *quotient = isSigned ? builder.CreateFPToSI(exact, type) : builder.CreateFPToUI(exact, type);
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv) return quotient;
  return builder.CreateSub(dividend, builder.CreateMul(quotient, divisor));
}

} // namespace

Type *widenType(Type *type, unsigned lanes) {
  if (!type->isStructTy()) return FixedVectorType::get(type, lanes);
  const auto members = to_vector(map_range(type->subtypes(), [&](Type *member) { return widenType(member, lanes); }));
  return StructType::get(type->getContext(), members);
}

bool isWidenable(const Instruction &instruction) {
  if (const auto *call = dyn_cast<IntrinsicInst>(&instruction)) {
    // The exponent of powi is one scalar for all lanes.
    return call->getIntrinsicID() != Intrinsic::powi &&
           (isTriviallyVectorizable(call->getIntrinsicID()) || isa<WithOverflowInst>(call));
  }
  return isLaneFunctionCall(instruction) || isa<UnaryOperator, BinaryOperator, CastInst, CmpInst, SelectInst,
                                                FreezeInst, GetElementPtrInst, ExtractValueInst>(instruction);
}

bool prefersScalarOperand(const Instruction &instruction, unsigned operand) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call ? isVectorIntrinsicWithScalarOpAtArg(call->getIntrinsicID(), operand, nullptr)
              : isa<GetElementPtrInst>(instruction);
}

SmallVector<Value *, 4> operandsOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call ? SmallVector<Value *, 4>(call->args()) : SmallVector<Value *, 4>(instruction.operands());
}

Instruction *copyWith(IRBuilderBase &builder, const Instruction &instruction, ArrayRef<Value *> operands) {
  Instruction *copy = instruction.clone();
  for (const auto [index, operand] : enumerate(operands)) copy->setOperand(index, operand);
  copy->setDebugLoc({});
  return builder.Insert(copy, instruction.getName());
}

Value *widen(IRBuilderBase &builder, const Instruction &instruction, ArrayRef<Value *> operands, unsigned lanes) {
  if (const auto *call = dyn_cast<CallInst>(&instruction)) return widenCall(builder, *call, operands, lanes);
  if (instruction.isIntDivRem())
    return widenDivision(builder, cast<BinaryOperator>(instruction).getOpcode(), operands[0], operands[1]);
  Instruction *copy = copyWith(builder, instruction, operands);
  copy->mutateType(widenType(instruction.getType(), lanes));
  copy->dropUnknownNonDebugMetadata();
  return copy;
}

} // namespace weft::jit
