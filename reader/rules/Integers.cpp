// Arithmetic, bit operations and comparisons on integers and Booleans.

#include "ir/Operations.h"
#include "reader/Step.h"

namespace weft::reader {
namespace {

using llvm::CmpInst;
using Opcode = llvm::Instruction::BinaryOps;

llvm::Value *withWrapFlags(const Step &step, Opcode opcode, llvm::Value *left, llvm::Value *right) {
  llvm::Value *result = step.builder.CreateBinOp(opcode, left, right);
  if (auto *instruction = llvm::dyn_cast<llvm::Instruction>(result);
      instruction && llvm::isa<llvm::OverflowingBinaryOperator>(result)) {
    instruction->setHasNoSignedWrap(step.decoration(Decoration::NoSignedWrap).has_value());
    instruction->setHasNoUnsignedWrap(step.decoration(Decoration::NoUnsignedWrap).has_value());
  }
  return result;
}

std::pair<llvm::Value *, llvm::Value *> twoOfAType(Step &step) {
  llvm::Value *left = step.integers();
  return {left, step.value(left->getType())};
}

llvm::Value *binary(Step &step) {
  const auto [left, right] = twoOfAType(step);
  return withWrapFlags(step, step.detail<Opcode>(), left, right);
}

llvm::Value *negate(Step &step) {
  llvm::Value *operand = step.integers();
  return withWrapFlags(step, Opcode::Sub, zeroOf(operand->getType()), operand);
}

llvm::Value *complement(Step &step) { return step.builder.CreateNot(step.integers()); }

/// The remainder with the sign of the divisor.
llvm::Value *signedModulo(Step &step) {
  Builder &builder = step.builder;
  const auto [dividend, divisor] = twoOfAType(step);
  llvm::Value *remainder = builder.CreateSRem(dividend, divisor);
  llvm::Value *signsDiffer = builder.CreateIsNeg(builder.CreateXor(remainder, divisor));
  llvm::Value *needsDivisor = builder.CreateAnd(signsDiffer, builder.CreateIsNotNull(remainder));
  return builder.CreateSelect(needsDivisor, builder.CreateAdd(remainder, divisor), remainder);
}

llvm::Value *shift(Step &step) {
  llvm::Value *base = step.integers();
  llvm::Value *count = step.integers();
  step.requireSameShape(base->getType(), count->getType());
  return withWrapFlags(step, step.detail<Opcode>(), base, ir::shiftCount(step.builder, count, base->getType()));
}

llvm::Value *compare(Step &step) {
  llvm::Value *left = step.peekType().ir->isPtrOrPtrVectorTy() ? step.value() : step.integers();
  return step.builder.CreateICmp(step.detail<CmpInst::Predicate>(), left, step.value(left->getType()));
}

/// Clang 22 asks this of the floats of a compare-exchange too, where it means their bits.
llvm::Value *areEqual(Step &step) {
  if (!step.peekType().ir->isFloatingPointTy()) return compare(step);
  llvm::Value *left = step.value(), *right = step.value(left->getType());
  return step.builder.CreateICmpEQ(ir::bitsOf(step.builder, left), ir::bitsOf(step.builder, right));
}

/// Clang 22 passes the integers of OpenCL C's `any` and `all` as they are. Their top bit counts, as a boolean's does.
llvm::Value *reduceBooleans(Step &step) {
  return step.builder.CreateIsNeg(ir::fold(step.builder, step.detail<Opcode>(), step.integers()));
}

llvm::Value *makePair(Builder &builder, llvm::Value *first, llvm::Value *second) {
  llvm::Value *pair = zeroOf(llvm::StructType::get(first->getType(), second->getType()));
  return builder.CreateInsertValue(builder.CreateInsertValue(pair, first, 0), second, 1);
}

llvm::Value *withCarry(Step &step) {
  Builder &builder = step.builder;
  const auto [left, right] = twoOfAType(step);
  llvm::Value *result = builder.CreateBinOp(step.detail<Opcode>(), left, right);
  llvm::Value *carry = builder.CreateICmpULT(step.op() == Op::IAddCarry ? result : left, right);
  return makePair(builder, result, builder.CreateZExt(carry, left->getType()));
}

llvm::Value *multiplyExtended(Step &step) {
  Builder &builder = step.builder;
  const auto [left, right] = twoOfAType(step);
  llvm::Type *type = left->getType();
  const auto extend = [&](llvm::Value *value) {
    return builder.CreateIntCast(value, type->getExtendedType(), step.op() == Op::SMulExtended);
  };
  llvm::Value *wideLeft = extend(left);
  llvm::Value *high = builder.CreateLShr(builder.CreateMul(wideLeft, extend(right)), type->getScalarSizeInBits());
  high = builder.CreateTrunc(high, type);
  return makePair(builder, builder.CreateMul(left, right), high);
}

llvm::Value *bitCount(Step &step) {
  llvm::Value *operand = step.integers();
  step.require(step.type->isIntOrIntVectorTy(), "the result type is not an integer or a vector of them");
  step.requireSameShape(operand->getType(), step.type);
  return step.builder.CreateZExtOrTrunc(step.builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, operand), step.type);
}

llvm::Value *bitReverse(Step &step) {
  return step.builder.CreateUnaryIntrinsic(llvm::Intrinsic::bitreverse, step.integers());
}

llvm::Value *bitFieldInsert(Step &step) {
  const auto [base, inserted] = twoOfAType(step);
  return ir::insertBits(step.builder, base, inserted, {step.integer(), step.integer()});
}

llvm::Value *bitFieldExtract(Step &step) {
  llvm::Value *base = step.integers();
  return ir::extractBits(step.builder, step.detail<Opcode>(), base, {step.integer(), step.integer()});
}

constexpr Rule rules[] = {
    {Op::IAdd, binary, Opcode::Add},
    {Op::ISub, binary, Opcode::Sub},
    {Op::IMul, binary, Opcode::Mul},
    {Op::UDiv, binary, Opcode::UDiv},
    {Op::SDiv, binary, Opcode::SDiv},
    {Op::UMod, binary, Opcode::URem},
    {Op::SRem, binary, Opcode::SRem},
    {Op::SMod, signedModulo},
    {Op::SNegate, negate},
    {Op::IAddCarry, withCarry, Opcode::Add},
    {Op::ISubBorrow, withCarry, Opcode::Sub},
    {Op::UMulExtended, multiplyExtended},
    {Op::SMulExtended, multiplyExtended},

    {Op::BitwiseAnd, binary, Opcode::And},
    {Op::BitwiseOr, binary, Opcode::Or},
    {Op::BitwiseXor, binary, Opcode::Xor},
    {Op::Not, complement},
    {Op::ShiftLeftLogical, shift, Opcode::Shl},
    {Op::ShiftRightLogical, shift, Opcode::LShr},
    {Op::ShiftRightArithmetic, shift, Opcode::AShr},
    {Op::BitCount, bitCount},
    {Op::BitReverse, bitReverse},
    {Op::BitFieldInsert, bitFieldInsert},
    {Op::BitFieldUExtract, bitFieldExtract, Opcode::LShr},
    {Op::BitFieldSExtract, bitFieldExtract, Opcode::AShr},

    {Op::LogicalAnd, binary, Opcode::And},
    {Op::LogicalOr, binary, Opcode::Or},
    {Op::LogicalNot, complement},
    {Op::LogicalEqual, compare, CmpInst::ICMP_EQ},
    {Op::LogicalNotEqual, compare, CmpInst::ICMP_NE},
    {Op::Any, reduceBooleans, Opcode::Or},
    {Op::All, reduceBooleans, Opcode::And},

    {Op::IEqual, areEqual, CmpInst::ICMP_EQ},
    {Op::INotEqual, compare, CmpInst::ICMP_NE},
    {Op::ULessThan, compare, CmpInst::ICMP_ULT},
    {Op::ULessThanEqual, compare, CmpInst::ICMP_ULE},
    {Op::UGreaterThan, compare, CmpInst::ICMP_UGT},
    {Op::UGreaterThanEqual, compare, CmpInst::ICMP_UGE},
    {Op::SLessThan, compare, CmpInst::ICMP_SLT},
    {Op::SLessThanEqual, compare, CmpInst::ICMP_SLE},
    {Op::SGreaterThan, compare, CmpInst::ICMP_SGT},
    {Op::SGreaterThanEqual, compare, CmpInst::ICMP_SGE},
    {Op::PtrEqual, compare, CmpInst::ICMP_EQ},
    {Op::PtrNotEqual, compare, CmpInst::ICMP_NE},
};

} // namespace

std::span<const Rule> integerRules() { return rules; }

} // namespace weft::reader
