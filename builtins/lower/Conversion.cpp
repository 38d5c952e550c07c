// Conversions that saturate or that round in a stated direction.

#include "builtins/Call.h"

#include <cmath>

using namespace llvm;

namespace weft::builtins {
namespace {

enum Sign : bool { Unsigned, Signed };

APInt largest(unsigned width, Sign sign) { return sign ? APInt::getSignedMaxValue(width) : APInt::getMaxValue(width); }
unsigned precisionOf(const Type *type) { return type->getScalarType()->getFPMantissaWidth(); }

Value *roundToInteger(Call &call, Value *value, Rounding rounding) {
  switch (rounding) {
  case Rounding::NearestEven: return call.CreateUnaryIntrinsic(Intrinsic::roundeven, value);
  case Rounding::Upward: return call.CreateUnaryIntrinsic(Intrinsic::ceil, value);
  case Rounding::Downward: return call.CreateUnaryIntrinsic(Intrinsic::floor, value);
  case Rounding::TowardZero: break;
  }
  return value;
}

/// Narrow integers go through a signed 32-bit one, the only conversion that every vector unit has.
Value *truncateToInteger(Call &call, Value *value, Sign sign) {
  if (call.type->getScalarSizeInBits() < 32)
    return call.CreateTrunc(call.CreateFPToSI(value, call.type->getWithNewBitWidth(32)), call.type);
  return sign ? call.CreateFPToSI(value, call.type) : call.CreateFPToUI(value, call.type);
}

/// `llvm.fptosi.sat` means the same, but x86 computes its vector forms lane by lane.
template <Sign Kind> Value *floatToInteger(Call &call) {
  Value *value = roundToInteger(call, call.promote(call[0]), call.stem.rounding.value_or(Rounding::TowardZero));
  const unsigned width = call.type->getScalarSizeInBits(), valueBits = width - Kind;
  // Out of range, x86's scalar and vector conversions to wide unsigned integers disagree. Saturating keeps them alike.
  if (!call.stem.saturates && (Kind || width < 32)) return call.CreateFreeze(truncateToInteger(call, value, Kind));

  const auto real = [&](double number) { return ConstantFP::get(value->getType(), number); };
  const double end = std::ldexp(1.0, valueBits);
  if (Kind) value = call.CreateSelect(call.CreateFCmpORD(value, value), value, real(0));
  Value *lowest = real(Kind ? -end : 0);
  value = call.CreateSelect(call.CreateFCmpOGT(value, lowest), value, lowest);

  if (valueBits <= precisionOf(value->getType())) {
    Value *highest = real(end - 1);
    return truncateToInteger(call, call.CreateSelect(call.CreateFCmpOLT(value, highest), value, highest), Kind);
  }
  Value *fits = call.CreateFCmpOLT(value, real(end));
  return call.CreateSelect(fits, truncateToInteger(call, value, Kind),
                           ConstantInt::get(call.type, largest(width, Kind)));
}

/// Converts `nearest` back, to see which way it was rounded.
template <Sign Kind> Value *redirectInteger(Call &call, Value *integer, Value *nearest, Rounding rounding) {
  Type *integers = integer->getType();
  const double end = std::ldexp(1.0, integers->getScalarSizeInBits() - Kind);
  Value *back = Kind ? call.CreateFPToSI(nearest, integers) : call.CreateFPToUI(nearest, integers);
  Value *excess = call.CreateSub(back, integer);
  if (Kind) {
    Value *negative = call.CreateIsNeg(integer);
    excess = call.CreateSelect(negative, call.CreateNeg(excess), excess);
  }
  Value *fits = call.CreateFCmpOLT(nearest, ConstantFP::get(nearest->getType(), end));
  excess = call.CreateSelect(fits, excess, ConstantInt::get(integers, 1));
  Value *tooLarge = call.CreateICmpSGT(excess, Constant::getNullValue(integers));
  return redirect(call, nearest, tooLarge, call.CreateIsNeg(excess), rounding);
}

/// A double that rounds to float, in any direction, as the 64-bit integer does. The bits that a large one has no room
/// for are gathered in the lowest that it has. Before AVX-512, only 32-bit integers convert in vectors.
template <Sign Kind> Value *toStickyDouble(Call &call, Value *integer) {
  constexpr uint64_t lowBits = (1 << 11) - 1;
  const auto constant = [&](uint64_t number) { return ConstantInt::get(integer->getType(), number); };
  Type *words = integer->getType()->getWithNewBitWidth(32), *doubles = words->getWithNewType(call.getDoubleTy());
  Value *carried = call.CreateAdd(call.CreateAnd(integer, lowBits), constant(lowBits));
  Value *isSmall = call.CreateIsNull(call.CreateLShr(call.CreateAdd(integer, constant(uint64_t(Kind) << 52)), 53));
  integer = call.CreateSelect(isSmall, integer, call.CreateAnd(call.CreateOr(integer, carried), ~lowBits));
  if (!Kind) return call.CreateUIToFP(integer, doubles);
  Value *high = call.CreateSIToFP(call.CreateTrunc(call.CreateLShr(integer, 32), words), doubles);
  return call.multiplyAdd(high, ConstantFP::get(doubles, 0x1p32),
                          call.CreateUIToFP(call.CreateTrunc(integer, words), doubles));
}

/// Half goes through float, which is exact wherever half doesn't overflow.
template <Sign Kind> Value *integerToFloat(Call &call) {
  const Rounding rounding = call.stem.rounding.value_or(Rounding::NearestEven);
  Type *reals = call.type->getScalarType()->isHalfTy() ? call.type->getWithNewType(call.getFloatTy()) : call.type;
  const unsigned width = call[0]->getType()->getScalarSizeInBits();
  const bool isDirected = rounding != Rounding::NearestEven && width - Kind > precisionOf(reals);

  Value *result = nullptr;
  if (isDirected && call.cpu == abi::CpuLevel::Avx512 && isPowerOf2_32(width)) {
    result = call.convertByInstruction(Kind ? "signed" : "unsigned", call[0], reals, rounding);
  } else if (isDirected && width == 64 && reals->getScalarType()->isFloatTy()) {
    result = call.convert(toStickyDouble<Kind>(call, call[0]), reals, rounding);
  } else {
    result = Kind ? call.CreateSIToFP(call[0], reals) : call.CreateUIToFP(call[0], reals);
    if (isDirected) result = redirectInteger<Kind>(call, call[0], result, rounding);
  }
  return call.convert(result, call.type, rounding);
}

Value *floatToFloat(Call &call) {
  return call.convert(call[0], call.type, call.stem.rounding.value_or(Rounding::NearestEven));
}

template <Sign From, Sign To> Value *saturate(Call &call) {
  Value *value = call[0];
  Type *source = value->getType();
  const unsigned from = source->getScalarSizeInBits(), to = call.type->getScalarSizeInBits();
  if (From && (!To || to < from)) {
    const APInt lowest = To ? APInt::getSignedMinValue(to).sext(from) : APInt::getZero(from);
    value = call.CreateBinaryIntrinsic(Intrinsic::smax, value, ConstantInt::get(source, lowest));
  }
  if (to - To < from - From)
    value = call.CreateBinaryIntrinsic(From ? Intrinsic::smin : Intrinsic::umin, value,
                                       ConstantInt::get(source, largest(to, To).zext(from)));
  return call.CreateIntCast(value, call.type, From);
}

template <Sign Kind> Value *integerToInteger(Call &call) {
  return call.stem.saturates ? saturate<Kind, Kind>(call) : call.CreateIntCast(call[0], call.type, Kind);
}

/// Rounds to nearest even. A NaN is made quiet instead, since it might carry into the sign or lose all its payload.
Value *floatToBfloat(Call &call) {
  Value *pattern = call.bits(call[0]);
  Value *lastKeptBit = call.CreateAnd(call.CreateLShr(pattern, 16), 1);
  Value *rounded = call.CreateAdd(call.CreateAdd(pattern, lastKeptBit), ConstantInt::get(pattern->getType(), 0x7fff));
  Value *quiet = call.CreateOr(pattern, 0x400000);
  Value *chosen = call.CreateSelect(call.CreateFCmpUNO(call[0], call[0]), quiet, rounded);
  return call.CreateTrunc(call.CreateLShr(chosen, 16), call.type);
}

Value *bfloatToFloat(Call &call) {
  return call.CreateBitCast(call.CreateShl(call.CreateZExt(call[0], call[0]->getType()->getExtendedType()), 16),
                            call.type);
}

template <unsigned Result, unsigned Operand> bool hasWidths(const CallInst &call) {
  return call.getType()->getScalarSizeInBits() == Result &&
         call.getArgOperand(0)->getType()->getScalarSizeInBits() == Operand;
}

constexpr Builtin table[] = {
    {"ConvertFToS", "I:F", floatToInteger<Signed>},
    {"ConvertFToU", "I:F", floatToInteger<Unsigned>},
    {"ConvertSToF", "F:I", integerToFloat<Signed>},
    {"ConvertUToF", "F:I", integerToFloat<Unsigned>},
    {"FConvert", "G:F", floatToFloat},
    {"SConvert", "J:I", integerToInteger<Signed>},
    {"UConvert", "J:I", integerToInteger<Unsigned>},
    {"SatConvertSToU", "J:I", saturate<Signed, Unsigned>},
    {"SatConvertUToS", "J:I", saturate<Unsigned, Signed>},
    {"ConvertFToBF16INTEL", "I:F", floatToBfloat, hasWidths<16, 32>},
    {"ConvertBF16ToFINTEL", "F:I", bfloatToFloat, hasWidths<32, 16>},
};

} // namespace

std::span<const Builtin> conversionBuiltins() { return table; }

} // namespace weft::builtins
