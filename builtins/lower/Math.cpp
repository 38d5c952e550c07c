// OpenCL.std's math and common functions that are exact, correctly rounded, or given by a formula.

#include "builtins/Call.h"

#include <numbers>

using namespace llvm;

namespace weft::builtins {
namespace {

Constant *number(const Value *like, double value) { return ConstantFP::get(like->getType(), value); }
Value *isNan(Call &call, Value *value) { return call.CreateFCmpUNO(value, value); }
Type *integersLike(Call &call) { return call.type->getWithNewType(call.getInt32Ty()); }

void promoteOperands(Call &call) {
  for (Value *&operand : call.operands) operand = call.promote(operand);
}

Value *fromLibrary(Call &call) {
  return call.library(StringRef(call.stem.name).split('_').second, call.operands, call.type);
}

/// For the intrinsics that LLVM computes lane by lane for half. Each is as exact in float.
Value *inFloatOrWider(Call &call, Intrinsic::ID id, Call::Values operands) {
  for (Value *&operand : operands) operand = call.promote(operand);
  return call.convert(call.CreateIntrinsic(operands.front()->getType(), id, operands), call.type);
}

template <Intrinsic::ID Id> Value *promoted(Call &call) { return inFloatOrWider(call, Id, call.operands); }

Value *fusedMultiplyAdd(Call &call) {
  if (call.type->getScalarType()->isHalfTy()) {
    // A double has room for every bit of the sum that can decide how it rounds to half.
    Type *doubles = call.type->getWithNewType(call.getDoubleTy());
    for (Value *&operand : call.operands) operand = call.convert(operand, doubles);
    return call.convert(call.multiplyAdd(call[0], call[1], call[2]), call.type);
  }
  return abi::hasFusedMultiplyAdd(call.cpu) ? intrinsic<Intrinsic::fma>(call) : fromLibrary(call);
}

Value *positiveDifference(Call &call) {
  Value *difference = call.CreateFSub(call[0], call[1]);
  return call.CreateSelect(call.CreateFCmpOLE(call[0], call[1]), number(difference, 0), difference);
}

/// The operand whose magnitude wins the comparison. `Tie` decides between equal ones, and against NaN.
template <CmpInst::Predicate Wins, Intrinsic::ID Tie> Value *byMagnitude(Call &call) {
  Value *first = call.magnitude(call[0]), *second = call.magnitude(call[1]), *tie = promoted<Tie>(call);
  Value *unlessFirst = call.CreateSelect(call.CreateFCmp(Wins, second, first), call[1], tie);
  return call.CreateSelect(call.CreateFCmp(Wins, first, second), call[0], unlessFirst);
}

/// x - whole, and 0 for an infinity.
Value *fractionOf(Call &call, Value *x, Value *whole) {
  Value *difference = call.CreateFSub(x, whole);
  return call.CreateSelect(call.CreateFCmpOEQ(x, whole), number(x, 0), difference);
}

Value *splitDownward(Call &call) {
  Value *whole = inFloatOrWider(call, Intrinsic::floor, {call[0]});
  call.store(whole, call[1]);
  APFloat belowOne = APFloat::getOne(call.type->getScalarType()->getFltSemantics());
  belowOne.next(/*nextDown=*/true);
  Value *limit = ConstantFP::get(call.type, belowOne), *fraction = fractionOf(call, call[0], whole);
  fraction = call.CreateSelect(call.CreateFCmpOLT(limit, fraction), limit, fraction);
  // Only the fractions of -0 and of negative infinity have a sign.
  Value *isSigned = call.CreateFCmpOEQ(call.CreateFAdd(whole, whole), whole);
  return call.CreateSelect(isSigned, call.CreateCopySign(fraction, call[0]), fraction);
}

Value *splitTowardZero(Call &call) {
  Value *whole = inFloatOrWider(call, Intrinsic::trunc, {call[0]});
  call.store(whole, call[1]);
  return call.CreateCopySign(fractionOf(call, call[0], whole), call[0]);
}

Value *mantissaAndExponent(Call &call) {
  call.store(call.library("frexpExponent", call[0], integersLike(call)), call[1]);
  return call.library("frexp", call[0]);
}

Value *remainderAndQuotient(Call &call) {
  call.store(call.library("remquoQuotient", {call[0], call[1]}, integersLike(call)), call[2]);
  return call.library("remainder", {call[0], call[1]});
}

Value *quietNan(Call &call) {
  Value *quiet = call.bits(ConstantFP::getQNaN(call.type));
  Value *payload = call.CreateZExtOrTrunc(call[0], quiet->getType());
  return call.CreateBitCast(call.CreateOr(quiet, payload), call.type);
}

Value *nextAfter(Call &call) {
  Value *from = call[0], *toward = call[1];
  // A zero leaves on the side where the target is.
  Value *isZero = call.CreateFCmpOEQ(from, number(from, 0));
  Value *pattern = call.bits(call.CreateSelect(isZero, call.CreateCopySign(number(from, 0), toward), from));
  Value *rises = call.CreateFCmpOLT(from, toward);
  Value *grows = call.CreateXor(rises, call.CreateIsNeg(pattern));
  Value *step =
      call.CreateSelect(grows, ConstantInt::get(pattern->getType(), 1), Constant::getAllOnesValue(pattern->getType()));
  Value *next = call.CreateBitCast(call.CreateAdd(pattern, step), call.type);
  Value *unmoved = call.CreateSelect(isNan(call, from), from, toward);
  return call.CreateSelect(call.CreateFCmpONE(from, toward), next, unmoved);
}

Value *divide(Call &call) { return call.CreateFDiv(call[0], call[1]); }
Value *reciprocal(Call &call) { return call.CreateFDiv(number(call[0], 1), call[0]); }

Value *nativeReciprocal(Call &call) {
  return call.type->getScalarType()->isFloatTy() ? call.library("nativeRecip", call[0]) : reciprocal(call);
}

/// Without AVX-512, the first operand is tested for NaN. A bound is often a constant, or the same for all lanes.
Value *clampTo(Call &call, Value *value, Value *low, Value *high) {
  return call.CreateMinNum(high, call.CreateMaxNum(low, value));
}

Value *clamp(Call &call) {
  promoteOperands(call);
  // With constant bounds, LLVM needs just one instruction for each as well.
  if (call.cpu == abi::CpuLevel::Avx512 && !isa<Constant>(call[1]) && !isa<Constant>(call[2])) {
    Value *raised = call.library("lane.maximumNumber", {call[0], call[1]});
    return call.convert(call.library("lane.minimumNumber", {raised, call[2]}), call.type);
  }
  return call.convert(clampTo(call, call[0], call[1], call[2]), call.type);
}

Value *timesConstant(Call &call, double factor) {
  Value *value = call.promote(call[0]);
  return call.convert(call.CreateFMul(value, number(value, factor)), call.type);
}

Value *mix(Call &call) {
  promoteOperands(call);
  return call.convert(call.multiplyAdd(call.CreateFSub(call[1], call[0]), call[2], call[0]), call.type);
}

Value *step(Call &call) {
  return call.CreateSelect(call.CreateFCmpOLT(call[1], call[0]), number(call[0], 0), number(call[0], 1));
}

Value *smoothStep(Call &call) {
  promoteOperands(call);
  Value *offset = call.CreateFSub(call[2], call[0]);
  Value *t = call.CreateFDiv(offset, call.CreateFSub(call[1], call[0]));
  t = clampTo(call, t, number(t, 0), number(t, 1));
  Value *square = call.CreateFMul(t, t);
  return call.convert(call.CreateFMul(square, call.multiplyAdd(t, number(t, -2), number(t, 3))), call.type);
}

Value *sign(Call &call) {
  Value *x = call[0], *unit = call.CreateCopySign(number(x, 1), x);
  Value *zero = call.CreateSelect(isNan(call, x), number(x, 0), x);
  return call.CreateSelect(call.CreateFCmpONE(x, number(x, 0)), unit, zero);
}

constexpr Builtin table[] = {
    {"ocl_ceil", "F:F", promoted<Intrinsic::ceil>},
    {"ocl_copysign", "F:FF", intrinsic<Intrinsic::copysign>},
    {"ocl_fabs", "F:F", intrinsic<Intrinsic::fabs>},
    {"ocl_fdim", "F:FF", positiveDifference},
    {"ocl_floor", "F:F", promoted<Intrinsic::floor>},
    {"ocl_fma", "F:FFF", fusedMultiplyAdd},
    {"ocl_fmax", "F:FF", promoted<Intrinsic::maxnum>},
    {"ocl_fmin", "F:FF", promoted<Intrinsic::minnum>},
    {"ocl_fmod", "F:FF", fromLibrary},
    {"ocl_fract", "F:Fp", splitDownward},
    {"ocl_frexp", "F:Fp", mantissaAndExponent},
    {"ocl_ilogb", "N:F", fromLibrary},
    {"ocl_ldexp", "F:FN", fromLibrary},
    {"ocl_logb", "F:F", fromLibrary},
    {"ocl_mad", "F:FFF", [](Call &call) { return call.multiplyAdd(call[0], call[1], call[2]); }},
    {"ocl_maxmag", "F:FF", byMagnitude<CmpInst::FCMP_OGT, Intrinsic::maxnum>},
    {"ocl_minmag", "F:FF", byMagnitude<CmpInst::FCMP_OLT, Intrinsic::minnum>},
    {"ocl_modf", "F:Fp", splitTowardZero},
    {"ocl_nan", "F:I", quietNan},
    {"ocl_nextafter", "F:FF", nextAfter},
    {"ocl_remainder", "F:FF", fromLibrary},
    {"ocl_remquo", "F:FFp", remainderAndQuotient},
    {"ocl_rint", "F:F", promoted<Intrinsic::roundeven>},
    {"ocl_round", "F:F", promoted<Intrinsic::round>},
    {"ocl_sqrt", "F:F", promoted<Intrinsic::sqrt>},
    {"ocl_trunc", "F:F", promoted<Intrinsic::trunc>},

    {"ocl_half_divide", "F:FF", divide},
    {"ocl_half_recip", "F:F", reciprocal},
    {"ocl_half_sqrt", "F:F", promoted<Intrinsic::sqrt>},
    {"ocl_native_divide", "F:FF", divide},
    {"ocl_native_recip", "F:F", nativeReciprocal},
    {"ocl_native_sqrt", "F:F", promoted<Intrinsic::sqrt>},

    {"ocl_degrees", "F:F", [](Call &call) { return timesConstant(call, 180 / std::numbers::pi); }},
    {"ocl_radians", "F:F", [](Call &call) { return timesConstant(call, std::numbers::pi / 180); }},
    {"ocl_fclamp", "F:FFF", clamp},
    {"ocl_fmax_common", "F:FF", promoted<Intrinsic::maxnum>},
    {"ocl_fmin_common", "F:FF", promoted<Intrinsic::minnum>},
    {"ocl_mix", "F:FFF", mix},
    {"ocl_sign", "F:F", sign},
    {"ocl_smoothstep", "F:FFF", smoothStep},
    {"ocl_step", "F:FF", step},
};

} // namespace

std::span<const Builtin> mathBuiltins() { return table; }

} // namespace weft::builtins
