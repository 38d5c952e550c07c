#include "reader/rules/FloatControls.h"

#include "ir/Operations.h"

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

/// Whether rounding left + right to `sum` moved it away from zero. Dekker's Fast2Sum finds the error exactly.
llvm::Value *sumOvershoots(Builder &builder, llvm::Value *left, llvm::Value *right, llvm::Value *sum) {
  llvm::Value *leftSize = ir::magnitude(builder, left);
  llvm::Value *leftIsLarger = builder.CreateFCmpOGE(leftSize, ir::magnitude(builder, right));
  llvm::Value *larger = builder.CreateSelect(leftIsLarger, left, right);
  llvm::Value *smaller = builder.CreateSelect(leftIsLarger, right, left);
  llvm::Value *error = builder.CreateFSub(smaller, builder.CreateFSub(sum, larger));
  llvm::Value *sign = builder.CreateCopySign(llvm::ConstantFP::get(sum->getType(), 1), sum);
  return builder.CreateFCmpOLT(builder.CreateFMul(error, sign), zeroOf(sum->getType()));
}

/// The same for a product or a quotient. A fused multiply-add gives the error's sign, once the operands are scaled
/// into [1, 2) so that the error cannot underflow. Zeros and infinities give an error of zero or NaN.
llvm::Value *productOvershoots(Step &step, Opcode opcode, llvm::Value *left, llvm::Value *right, llvm::Value *rounded) {
  Builder &builder = step.builder;
  llvm::Type *type = rounded->getType();
  const auto scaleDown = [&](llvm::Value *value, llvm::Value *exponent) {
    return step.callBuiltin("ocl_ldexp", type, {ir::magnitude(builder, value), builder.CreateNeg(exponent)});
  };
  llvm::Value *leftExponent = step.callBuiltin("ocl_ilogb", type->getWithNewType(builder.getInt32Ty()), left);
  llvm::Value *rightExponent = step.callBuiltin("ocl_ilogb", type->getWithNewType(builder.getInt32Ty()), right);
  left = scaleDown(left, leftExponent);
  right = scaleDown(right, rightExponent);
  rounded = scaleDown(
      rounded, builder.CreateBinOp(opcode == Opcode::FMul ? Opcode::Add : Opcode::Sub, leftExponent, rightExponent));
  rounded = builder.CreateFNeg(rounded);
  llvm::Value *error = opcode == Opcode::FMul ? step.callBuiltin("ocl_fma", type, {left, right, rounded})
                                              : step.callBuiltin("ocl_fma", type, {rounded, right, left});
  return builder.CreateFCmpOLT(error, zeroOf(type));
}

/// Rounds to nearest, and steps back where that went away from zero. The CPU's own rounding mode is left alone, since
/// LLVM assumes that it never changes.
llvm::Value *roundTowardZero(Step &step, Opcode opcode, llvm::Value *left, llvm::Value *right) {
  Builder &builder = step.builder;
  llvm::Value *nearest = builder.CreateBinOp(opcode, left, right);
  if (opcode == Opcode::FSub) right = builder.CreateFNeg(right);
  llvm::Value *overshoots = opcode == Opcode::FAdd || opcode == Opcode::FSub
                                ? sumOvershoots(builder, left, right, nearest)
                                : productOvershoots(step, opcode, left, right, nearest);
  llvm::Value *bits = ir::bitsOf(builder, nearest);
  return builder.CreateBitCast(builder.CreateSub(bits, builder.CreateZExt(overshoots, bits->getType())),
                               nearest->getType());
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

llvm::Value *withoutSubnormals(Builder &builder, llvm::Value *value) {
  llvm::Type *type = value->getType();
  llvm::Value *isTiny = builder.CreateFCmpOLT(ir::magnitude(builder, value), ir::smallestNormal(type));
  return builder.CreateSelect(isTiny, builder.CreateCopySign(zeroOf(type), value), value);
}

llvm::Value *flushed(Step &step, llvm::Value *value) {
  return hasWidthIn(step.floatMode().flushedWidths, value->getType()) ? withoutSubnormals(step.builder, value) : value;
}

llvm::Value *floatArithmetic(Step &step, Opcode opcode, llvm::Value *left, llvm::Value *right) {
  if (maxError(step).value_or(1) < 0.5F) step.instruction().refuse("no implementation has an error below 0.5 ULP");
  const FPRoundingMode mode = roundingMode(step).value_or(FPRoundingMode::RTE);
  if (mode == FPRoundingMode::RTZ) return flushed(step, roundTowardZero(step, opcode, left, right));
  if (mode != FPRoundingMode::RTE)
    step.instruction().refuse("arithmetic with the rounding mode " + nameOf(mode) + " is not supported");

  useFastMathFlags(step);
  llvm::FastMathFlags &flags = step.builder.getFastMathFlags();
  if (opcode != Opcode::FDiv && step.floatMode().mayContract) flags.setAllowContract();
  if (step.decoration(Decoration::NoContraction)) flags.setAllowContract(false);
  return flushed(step, step.builder.CreateBinOp(opcode, left, right));
}

} // namespace weft::reader
