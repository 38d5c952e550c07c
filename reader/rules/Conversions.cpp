// Conversions between numbers, and casts of bits and pointers.

#include "reader/rules/FloatControls.h"

namespace weft::reader {
namespace {

using Cast = llvm::Instruction::CastOps;

/// What a conversion's decorations add to the name of its builtin. Empty if LLVM's instruction does the same.
std::string builtinSuffix(const Step &step, bool fromFloat, bool toFloat) {
  std::string suffix = !toFloat && step.decoration(Decoration::SaturatedConversion) ? "_sat" : "";
  const FPRoundingMode usual = toFloat ? FPRoundingMode::RTE : FPRoundingMode::RTZ;
  const FPRoundingMode mode = roundingMode(step).value_or(usual);
  if ((fromFloat || toFloat) && mode != usual) suffix += "_" + llvm::StringRef(nameOf(mode)).lower();
  return suffix;
}

llvm::Value *convertNumber(Step &step) {
  Builder &builder = step.builder;
  const Cast cast = step.detail<Cast>();
  const bool fromFloat = cast == Cast::FPToUI || cast == Cast::FPToSI || cast == Cast::FPExt;
  const bool toFloat = cast == Cast::UIToFP || cast == Cast::SIToFP || cast == Cast::FPExt;
  llvm::Value *operand = fromFloat ? flushed(step, step.floats()) : step.integers();
  step.require(toFloat ? step.type->isFPOrFPVectorTy() : step.type->isIntOrIntVectorTy(),
               "the result type is the wrong kind of number");
  step.requireSameShape(operand->getType(), step.type);

  const bool isExact =
      fromFloat == toFloat && step.type->getScalarSizeInBits() >= operand->getType()->getScalarSizeInBits();
  if (const std::string suffix = builtinSuffix(step, fromFloat, toFloat); !suffix.empty() && !isExact)
    return flushed(step, step.callBuiltin(step.opName() + suffix, step.type, operand));
  if (fromFloat && toFloat) return flushed(step, builder.CreateFPCast(operand, step.type));
  if (!fromFloat && !toFloat) return builder.CreateIntCast(operand, step.type, cast == Cast::SExt);
  llvm::Value *result = builder.CreateCast(cast, operand, step.type);
  return fromFloat ? step.freeze(result) : result;
}

llvm::Value *quantizeToHalf(Step &step) {
  llvm::Value *operand = step.floats();
  llvm::Value *half = step.builder.CreateFPCast(operand, operand->getType()->getWithNewType(step.builder.getHalfTy()));
  return step.builder.CreateFPCast(withoutSubnormals(step.builder, half), operand->getType());
}

llvm::Value *convertAddress(Step &step) {
  llvm::Value *operand = step.value();
  if (!llvm::CastInst::castIsValid(step.detail<Cast>(), operand, step.type))
    step.instruction().fail("cannot convert " + describe(operand->getType()) + " to " + describe(step.type));
  return step.builder.CreateCast(step.detail<Cast>(), operand, step.type);
}

llvm::Value *changeStorageClass(Step &step) {
  step.require(step.type->isPtrOrPtrVectorTy(), "the result type is not a pointer");
  return step.value(step.type);
}

llvm::Value *bitcast(Step &step) {
  llvm::Value *operand = step.value();
  if (operand->getType() == step.type) return operand;
  const auto withoutPointers = [&](llvm::Type *type) {
    return type->isPtrOrPtrVectorTy() ? step.unit.output.getDataLayout().getIntPtrType(type) : type;
  };
  llvm::Type *from = withoutPointers(operand->getType());
  llvm::Type *to = withoutPointers(step.type);
  if (!llvm::CastInst::isBitCastable(from, to))
    step.instruction().fail("cannot cast " + describe(operand->getType()) + " to " + describe(step.type));
  Builder &builder = step.builder;
  return builder.CreateBitOrPointerCast(builder.CreateBitCast(builder.CreateBitOrPointerCast(operand, from), to),
                                        step.type);
}

constexpr Rule rules[] = {
    {Op::ConvertFToU, convertNumber, Cast::FPToUI},
    {Op::ConvertFToS, convertNumber, Cast::FPToSI},
    {Op::ConvertUToF, convertNumber, Cast::UIToFP},
    {Op::ConvertSToF, convertNumber, Cast::SIToFP},
    {Op::UConvert, convertNumber, Cast::ZExt},
    {Op::SConvert, convertNumber, Cast::SExt},
    {Op::FConvert, convertNumber, Cast::FPExt},
    {Op::QuantizeToF16, quantizeToHalf},
    {Op::ConvertPtrToU, convertAddress, Cast::PtrToInt},
    {Op::ConvertUToPtr, convertAddress, Cast::IntToPtr},
    {Op::PtrCastToGeneric, changeStorageClass},
    {Op::GenericCastToPtr, changeStorageClass},
    {Op::PtrCastToCrossWorkgroupINTEL, changeStorageClass},
    {Op::CrossWorkgroupCastToPtrINTEL, changeStorageClass},
    {Op::Bitcast, bitcast},
};

} // namespace

std::span<const Rule> conversionRules() { return rules; }

} // namespace weft::reader
