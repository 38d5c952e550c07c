#include "reader/rules/FloatControls.h"

#include <bit>

namespace weft::reader {
namespace {

using Opcode = llvm::Instruction::BinaryOps;

enum FastMathMode : uint32_t {
  NotNaN = 0x1,
  NotInf = 0x2,
  NoSignedZeros = 0x4,
  AllowReciprocal = 0x8,
  Fast = 0x10,
  AllowContraction = 0x10000,
  AllowReassociation = 0x20000,
};

bool hasWidthIn(unsigned widths, const llvm::Type *type) {
  return type->isFPOrFPVectorTy() && (widths & type->getScalarSizeInBits());
}

} // namespace

void useFastMathFlags(Step &step) {
  std::optional<Operands> decoration = step.decoration(Decoration::FPFastMathMode);
  if (!decoration) return;
  const uint32_t mode = decoration->literal();
  llvm::FastMathFlags flags;
  flags.setNoNaNs(mode & NotNaN);
  flags.setNoInfs(mode & NotInf);
  flags.setNoSignedZeros(mode & NoSignedZeros);
  flags.setAllowReciprocal(mode & AllowReciprocal);
  flags.setAllowContract(mode & AllowContraction);
  flags.setAllowReassoc(mode & AllowReassociation);
  if (mode & Fast) flags.setFast();
  step.builder.setFastMathFlags(flags);
}

std::optional<float> maxError(const Step &step) {
  std::optional<Operands> decoration = step.decoration(Decoration::FPMaxErrorDecorationINTEL);
  if (!decoration) return std::nullopt;
  const auto bound = std::bit_cast<float>(decoration->literal());
  decoration->instruction().require(bound >= 0, "the maximum error is not a number of ULP");
  return bound;
}

std::optional<FPRoundingMode> roundingMode(const Step &step) {
  if (std::optional<Operands> decoration = step.decoration(Decoration::FPRoundingMode)) {
    const auto mode = decoration->enumerant<FPRoundingMode>();
    decoration->instruction().require(mode <= FPRoundingMode::RTN, "the rounding mode is unknown");
    return mode;
  }
  return hasWidthIn(step.floatMode().truncatedWidths, step.type) ? std::optional(FPRoundingMode::RTZ) : std::nullopt;
}

llvm::Constant *smallestNormal(llvm::Type *type) {
  return llvm::ConstantFP::get(type, llvm::APFloat::getSmallestNormalized(type->getScalarType()->getFltSemantics()));
}

llvm::Value *withoutSubnormals(Builder &builder, llvm::Value *value) {
  llvm::Type *type = value->getType();
  llvm::Value *isTiny =
      builder.CreateFCmpOLT(builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value), smallestNormal(type));
  return builder.CreateSelect(isTiny, builder.CreateCopySign(zeroOf(type), value), value);
}

llvm::Value *flushed(Step &step, llvm::Value *value) {
  return hasWidthIn(step.floatMode().flushedWidths, value->getType()) ? withoutSubnormals(step.builder, value) : value;
}

llvm::Value *floatArithmetic(Step &step, Opcode opcode, llvm::Value *left, llvm::Value *right) {
  if (maxError(step).value_or(1) < 0.5F) step.instruction().refuse("no implementation has an error below 0.5 ULP");
  if (const FPRoundingMode mode = roundingMode(step).value_or(FPRoundingMode::RTE); mode != FPRoundingMode::RTE)
    step.instruction().refuse("arithmetic with the rounding mode " + nameOf(mode) + " is not supported");

  useFastMathFlags(step);
  llvm::FastMathFlags &flags = step.builder.getFastMathFlags();
  if (opcode != Opcode::FDiv && step.floatMode().mayContract) flags.setAllowContract();
  if (step.decoration(Decoration::NoContraction)) flags.setAllowContract(false);
  return flushed(step, step.builder.CreateBinOp(opcode, left, right));
}

} // namespace weft::reader
