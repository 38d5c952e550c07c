// OpenCL.std's integer functions, and integer dot products.

#include "builtins/Call.h"

using namespace llvm;

namespace weft::builtins {
namespace {

enum Sign : bool { Unsigned, Signed };

unsigned widthOf(const Value *value) { return value->getType()->getScalarSizeInBits(); }

Value *widen(Call &call, Value *value, Sign sign) {
  return call.CreateIntCast(value, value->getType()->getExtendedType(), sign);
}

Value *shiftRight(Call &call, Value *value, unsigned count, Sign sign) {
  return sign ? call.CreateAShr(value, count) : call.CreateLShr(value, count);
}

template <Sign Kind> Value *minimum(Call &call, Value *a, Value *b) {
  return call.CreateBinaryIntrinsic(Kind ? Intrinsic::smin : Intrinsic::umin, a, b);
}

template <Sign Kind> Value *maximum(Call &call, Value *a, Value *b) {
  return call.CreateBinaryIntrinsic(Kind ? Intrinsic::smax : Intrinsic::umax, a, b);
}

/// For the intrinsics whose second operand says whether some input is poison.
template <Intrinsic::ID Id> Value *total(Call &call) {
  return call.CreateBinaryIntrinsic(Id, call[0], call.getFalse());
}

template <Sign Kind> Value *absoluteDifference(Call &call) {
  return call.CreateSub(maximum<Kind>(call, call[0], call[1]), minimum<Kind>(call, call[0], call[1]));
}

template <Sign Kind> Value *clamp(Call &call) {
  return minimum<Kind>(call, maximum<Kind>(call, call[0], call[1]), call[2]);
}

template <Sign Kind> Value *halfDifferingBits(Call &call) {
  return shiftRight(call, call.CreateXor(call[0], call[1]), 1, Kind);
}

template <Sign Kind> Value *averageDown(Call &call) {
  Value *common = call.CreateAnd(call[0], call[1]);
  return call.CreateAdd(common, halfDifferingBits<Kind>(call));
}

template <Sign Kind> Value *averageUp(Call &call) {
  Value *either = call.CreateOr(call[0], call[1]);
  return call.CreateSub(either, halfDifferingBits<Kind>(call));
}

/// Vector units multiply 32 by 32 bits at most, and a 128-bit product would be computed lane by lane.
Value *highProductOf64Bits(Call &call, Value *a, Value *b, Sign sign) {
  const auto low = [&](Value *value) { return call.CreateAnd(value, 0xffffffff); };
  const auto high = [&](Value *value) { return call.CreateLShr(value, 32); };
  const auto addProduct = [&](Value *x, Value *y, Value *sum) { return call.CreateAdd(call.CreateMul(x, y), sum); };
  Value *aLow = low(a), *aHigh = high(a), *bLow = low(b), *bHigh = high(b);
  Value *first = addProduct(aHigh, bLow, high(call.CreateMul(aLow, bLow)));
  Value *second = addProduct(aLow, bHigh, low(first));
  Value *result = addProduct(aHigh, bHigh, high(first));
  result = call.CreateAdd(result, high(second));
  if (!sign) return result;
  result = call.CreateSub(result, call.CreateAnd(call.CreateAShr(a, 63), b));
  return call.CreateSub(result, call.CreateAnd(call.CreateAShr(b, 63), a));
}

template <Sign Kind> Value *wideProduct(Call &call) {
  Value *a = widen(call, call[0], Kind);
  return call.CreateMul(a, widen(call, call[1], Kind));
}

template <Sign Kind> Value *highProduct(Call &call) {
  if (widthOf(call[0]) == 64) return highProductOf64Bits(call, call[0], call[1], Kind);
  return call.CreateTrunc(call.CreateLShr(wideProduct<Kind>(call), widthOf(call[0])), call.type);
}

template <Sign Kind> Value *highProductPlus(Call &call) { return call.CreateAdd(highProduct<Kind>(call), call[2]); }

/// Adds in two words. The sum fits if its high word only extends the low one.
template <Sign Kind> Value *saturatedMultiplyAdd(Call &call) {
  const unsigned width = widthOf(call[0]);
  const auto extension = [&](Value *word) {
    return Kind ? call.CreateAShr(word, width - 1) : Constant::getNullValue(call.type);
  };
  Value *low = call.CreateAdd(call.CreateMul(call[0], call[1]), call[2]);
  Value *carry = call.CreateZExt(call.CreateICmpULT(low, call[2]), call.type);
  Value *high = call.CreateAdd(highProduct<Kind>(call), carry);
  high = call.CreateAdd(high, extension(call[2]));
  const APInt largest = Kind ? APInt::getSignedMaxValue(width) : APInt::getMaxValue(width);
  Value *limit = call.CreateXor(extension(high), largest);
  return call.CreateSelect(call.CreateICmpEQ(high, extension(low)), low, limit);
}

Value *multiply(Call &call) { return call.CreateMul(call[0], call[1]); }
Value *multiplyAdd(Call &call) { return call.CreateAdd(multiply(call), call[2]); }
Value *rotate(Call &call) { return call.CreateIntrinsic(call.type, Intrinsic::fshl, {call[0], call[0], call[1]}); }

Value *upsample(Call &call) {
  Value *high = call.CreateShl(call.CreateZExt(call[0], call.type), widthOf(call[0]));
  return call.CreateOr(high, call.CreateZExt(call[1], call.type));
}

bool doublesWidth(const CallInst &call) { return widthOf(&call) == 2 * widthOf(call.getArgOperand(0)); }

/// The components of a vector, or the four bytes of a packed operand, as `type`.
Call::Values factors(Call &call, Value *operand, Type *type, Sign sign) {
  Call::Values result;
  if (operand->getType()->isVectorTy())
    result = call.components(operand);
  else
    for (unsigned byte = 0; byte < 4; ++byte)
      result.push_back(call.CreateTrunc(call.CreateLShr(operand, 8 * byte), call.getInt8Ty()));
  for (Value *&factor : result) factor = call.CreateIntCast(factor, type, sign);
  return result;
}

template <Sign First, Sign Second> Value *dot(Call &call) {
  const Call::Values first = factors(call, call[0], call.type, First);
  Value *sum = Constant::getNullValue(call.type);
  for (auto [a, b] : zip_equal(first, factors(call, call[1], call.type, Second)))
    sum = call.CreateAdd(sum, call.CreateMul(a, b));
  return sum;
}

/// Only the last addition saturates: an overflow before it is undefined.
template <Sign First, Sign Second> Value *accumulatedDot(Call &call) {
  return call.CreateBinaryIntrinsic(First ? Intrinsic::sadd_sat : Intrinsic::uadd_sat, dot<First, Second>(call),
                                    call[2]);
}

bool hasFactors(const CallInst &call) {
  const Type *first = call.getArgOperand(0)->getType();
  return first == call.getArgOperand(1)->getType() && (first->isVectorTy() || first->isIntegerTy(32));
}

bool hasAccumulator(const CallInst &call) {
  return hasFactors(call) && call.getArgOperand(2)->getType() == call.getType();
}

constexpr Builtin table[] = {
    {"ocl_s_abs", "I:I", total<Intrinsic::abs>},
    {"ocl_u_abs", "I:I", [](Call &call) { return call[0]; }},
    {"ocl_s_abs_diff", "I:II", absoluteDifference<Signed>},
    {"ocl_u_abs_diff", "I:II", absoluteDifference<Unsigned>},
    {"ocl_s_add_sat", "I:II", intrinsic<Intrinsic::sadd_sat>},
    {"ocl_u_add_sat", "I:II", intrinsic<Intrinsic::uadd_sat>},
    {"ocl_s_sub_sat", "I:II", intrinsic<Intrinsic::ssub_sat>},
    {"ocl_u_sub_sat", "I:II", intrinsic<Intrinsic::usub_sat>},
    {"ocl_s_hadd", "I:II", averageDown<Signed>},
    {"ocl_u_hadd", "I:II", averageDown<Unsigned>},
    {"ocl_s_rhadd", "I:II", averageUp<Signed>},
    {"ocl_u_rhadd", "I:II", averageUp<Unsigned>},
    {"ocl_s_clamp", "I:III", clamp<Signed>},
    {"ocl_u_clamp", "I:III", clamp<Unsigned>},
    {"ocl_s_max", "I:II", intrinsic<Intrinsic::smax>},
    {"ocl_u_max", "I:II", intrinsic<Intrinsic::umax>},
    {"ocl_s_min", "I:II", intrinsic<Intrinsic::smin>},
    {"ocl_u_min", "I:II", intrinsic<Intrinsic::umin>},
    {"ocl_s_mul_hi", "I:II", highProduct<Signed>},
    {"ocl_u_mul_hi", "I:II", highProduct<Unsigned>},
    {"ocl_s_mad_hi", "I:III", highProductPlus<Signed>},
    {"ocl_u_mad_hi", "I:III", highProductPlus<Unsigned>},
    {"ocl_s_mad_sat", "I:III", saturatedMultiplyAdd<Signed>},
    {"ocl_u_mad_sat", "I:III", saturatedMultiplyAdd<Unsigned>},
    {"ocl_s_mul24", "I:II", multiply},
    {"ocl_u_mul24", "I:II", multiply},
    {"ocl_s_mad24", "I:III", multiplyAdd},
    {"ocl_u_mad24", "I:III", multiplyAdd},
    {"ocl_s_upsample", "J:II", upsample, doublesWidth},
    {"ocl_u_upsample", "J:II", upsample, doublesWidth},
    {"ocl_clz", "I:I", total<Intrinsic::ctlz>},
    {"ocl_ctz", "I:I", total<Intrinsic::cttz>},
    {"ocl_popcount", "I:I", intrinsic<Intrinsic::ctpop>},
    {"ocl_rotate", "I:II", rotate},

    {"SDot", "i:nn*", dot<Signed, Signed>, hasFactors},
    {"UDot", "i:nn*", dot<Unsigned, Unsigned>, hasFactors},
    {"SUDot", "i:nn*", dot<Signed, Unsigned>, hasFactors},
    {"SDotAccSat", "i:nni*", accumulatedDot<Signed, Signed>, hasAccumulator},
    {"UDotAccSat", "i:nni*", accumulatedDot<Unsigned, Unsigned>, hasAccumulator},
    {"SUDotAccSat", "i:nni*", accumulatedDot<Signed, Unsigned>, hasAccumulator},
};

} // namespace

std::span<const Builtin> integerBuiltins() { return table; }

} // namespace weft::builtins
