// Arithmetic, comparisons and classification of floats.

#include "ir/Operations.h"
#include "reader/rules/FloatControls.h"

namespace weft::reader {
namespace {

using llvm::CmpInst;
using Opcode = llvm::Instruction::BinaryOps;

std::pair<llvm::Value *, llvm::Value *> twoFloats(Step &step) {
  llvm::Value *left = flushed(step, step.floats());
  return {left, flushed(step, step.value(left->getType()))};
}

llvm::Value *arithmetic(Step &step) {
  const auto [left, right] = twoFloats(step);
  return floatArithmetic(step, step.detail<Opcode>(), left, right);
}

llvm::Value *vectorTimesScalar(Step &step) {
  llvm::Value *vector = flushed(step, step.floats());
  const auto *type = llvm::dyn_cast<llvm::FixedVectorType>(vector->getType());
  step.require(type != nullptr, "the first operand is not a vector");
  llvm::Value *scalar = flushed(step, step.value(type->getElementType()));
  return floatArithmetic(step, Opcode::FMul, vector, step.builder.CreateVectorSplat(type->getNumElements(), scalar));
}

llvm::Value *negate(Step &step) {
  useFastMathFlags(step);
  return step.builder.CreateFNeg(flushed(step, step.floats()));
}

/// OpFRem has the sign of the dividend, and OpFMod that of the divisor.
llvm::Value *remainder(Step &step) {
  Builder &builder = step.builder;
  const auto [dividend, divisor] = twoFloats(step);
  // LLVM's own instruction folds, but would otherwise call the C library once for each lane.
  llvm::Value *result = llvm::isa<llvm::Constant>(dividend) && llvm::isa<llvm::Constant>(divisor)
                            ? builder.CreateFRem(dividend, divisor)
                            : step.callBuiltin("ocl_fmod", dividend->getType(), {dividend, divisor});
  if (step.op() == Op::FRem) return flushed(step, result);
  llvm::Value *divisorIsNegative = ir::signBit(builder, divisor);
  llvm::Value *signsDiffer = builder.CreateXor(ir::signBit(builder, result), divisorIsNegative);
  llvm::Value *isZero = builder.CreateFCmpOEQ(result, zeroOf(result->getType()));
  llvm::Value *sum = builder.CreateFAdd(result, divisor);
  llvm::Value *corrected = builder.CreateSelect(isZero, builder.CreateFNeg(result), sum);
  return flushed(step, builder.CreateSelect(signsDiffer, corrected, result));
}

llvm::Value *compare(Step &step) {
  const auto [left, right] = twoFloats(step);
  useFastMathFlags(step);
  return step.builder.CreateFCmp(step.detail<CmpInst::Predicate>(), left, right);
}

llvm::Value *isNan(Step &step) {
  llvm::Value *operand = step.floats();
  return step.builder.CreateFCmpUNO(operand, operand);
}

llvm::Value *compareWithInfinity(Step &step) {
  return ir::compareWithInfinity(step.builder, step.detail<CmpInst::Predicate>(), step.floats());
}

llvm::Value *isNormal(Step &step) { return ir::isNormal(step.builder, step.floats()); }

llvm::Value *signBitSet(Step &step) { return ir::signBit(step.builder, step.floats()); }

constexpr Rule rules[] = {
    {Op::FAdd, arithmetic, Opcode::FAdd},
    {Op::FSub, arithmetic, Opcode::FSub},
    {Op::FMul, arithmetic, Opcode::FMul},
    {Op::FDiv, arithmetic, Opcode::FDiv},
    {Op::VectorTimesScalar, vectorTimesScalar},
    {Op::FNegate, negate},
    {Op::FRem, remainder},
    {Op::FMod, remainder},

    {Op::FOrdEqual, compare, CmpInst::FCMP_OEQ},
    {Op::FOrdNotEqual, compare, CmpInst::FCMP_ONE},
    {Op::FOrdLessThan, compare, CmpInst::FCMP_OLT},
    {Op::FOrdLessThanEqual, compare, CmpInst::FCMP_OLE},
    {Op::FOrdGreaterThan, compare, CmpInst::FCMP_OGT},
    {Op::FOrdGreaterThanEqual, compare, CmpInst::FCMP_OGE},
    {Op::FUnordEqual, compare, CmpInst::FCMP_UEQ},
    {Op::FUnordNotEqual, compare, CmpInst::FCMP_UNE},
    {Op::FUnordLessThan, compare, CmpInst::FCMP_ULT},
    {Op::FUnordLessThanEqual, compare, CmpInst::FCMP_ULE},
    {Op::FUnordGreaterThan, compare, CmpInst::FCMP_UGT},
    {Op::FUnordGreaterThanEqual, compare, CmpInst::FCMP_UGE},
    {Op::LessOrGreater, compare, CmpInst::FCMP_ONE},
    {Op::Ordered, compare, CmpInst::FCMP_ORD},
    {Op::Unordered, compare, CmpInst::FCMP_UNO},

    {Op::IsNan, isNan},
    {Op::IsInf, compareWithInfinity, CmpInst::FCMP_OEQ},
    {Op::IsFinite, compareWithInfinity, CmpInst::FCMP_OLT},
    {Op::IsNormal, isNormal},
    {Op::SignBitSet, signBitSet},
};

} // namespace

std::span<const Rule> floatRules() { return rules; }

} // namespace weft::reader
