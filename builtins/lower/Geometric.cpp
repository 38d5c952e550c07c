// Dot and cross products, lengths and directions. Half is computed in float.

#include "builtins/Call.h"

#include <cmath>

using namespace llvm;

namespace weft::builtins {
namespace {

Value *dotProduct(Call &call, Value *first, Value *second) {
  const Call::Values factors = call.components(first);
  Value *sum = nullptr;
  for (auto [a, b] : zip_equal(factors, call.components(second)))
    sum = sum ? call.multiplyAdd(a, b, sum) : call.CreateFMul(a, b);
  return sum;
}

Value *sumOfSquares(Call &call, Value *vector) { return dotProduct(call, vector, vector); }
Value *root(Call &call, Value *value) { return call.CreateUnaryIntrinsic(Intrinsic::sqrt, value); }

Value *repeat(Call &call, Value *scalar, const Value *like) {
  return call.compose(Call::Values(componentCount(like->getType()), scalar));
}

Value *times(Call &call, Value *vector, Value *scalar) { return call.CreateFMul(vector, repeat(call, scalar, vector)); }

Value *dot(Call &call) {
  Value *first = call.promote(call[0]);
  return call.convert(dotProduct(call, first, call.promote(call[1])), call.type);
}

Value *cross(Call &call) {
  const Call::Values a = call.components(call.promote(call[0])), b = call.components(call.promote(call[1]));
  Call::Values result(a.size(), ConstantFP::getZero(a[0]->getType()));
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned next = (axis + 1) % 3, last = (axis + 2) % 3;
    // Not fused, so that the product of a vector with itself is zero.
    Value *forward = call.CreateFMul(a[next], b[last]);
    result[axis] = call.CreateFSub(forward, call.CreateFMul(a[last], b[next]));
  }
  return call.convert(call.compose(result), call.type);
}

/// A power of two that brings the vector to where its squares neither overflow nor lose bits, and its inverse.
std::pair<Value *, Value *> safeScale(Call &call, Value *vector) {
  Value *squares = sumOfSquares(call, vector);
  Type *type = squares->getType();
  const int safeExponent = type->isDoubleTy() ? 900 : 100, step = type->isDoubleTy() ? 600 : 90;
  const auto power = [&](int exponent) { return ConstantFP::get(type, std::ldexp(1.0, exponent)); };
  Value *isSmall = call.CreateFCmpOLT(squares, power(-safeExponent));
  Value *isLarge = call.CreateFCmpOGT(squares, power(safeExponent));
  const auto choose = [&](int ifSmall) {
    return call.CreateSelect(isSmall, power(ifSmall), call.CreateSelect(isLarge, power(-ifSmall), power(0)));
  };
  return {choose(step), choose(-step)};
}

/// The operand of `length`, or the difference of those of `distance`.
Value *measuredVector(Call &call) {
  Value *first = call.promote(call[0]);
  return call.operands.size() == 1 ? first : call.CreateFSub(first, call.promote(call[1]));
}

Value *length(Call &call) {
  Value *vector = measuredVector(call);
  if (!vector->getType()->isVectorTy()) return call.convert(call.magnitude(vector), call.type);
  const auto [scale, inverse] = safeScale(call, vector);
  return call.convert(call.CreateFMul(root(call, sumOfSquares(call, times(call, vector, scale))), inverse), call.type);
}

Value *fastLength(Call &call) { return call.convert(root(call, sumOfSquares(call, measuredVector(call))), call.type); }

/// The reciprocal of the length. For a vector of zeros it is 0, so that the vector stays as it is.
Value *unitFactor(Call &call, Value *vector, StringRef reciprocalRoot) {
  Value *squares = sumOfSquares(call, vector);
  Value *factor = call.library(reciprocalRoot, squares);
  return call.CreateSelect(call.CreateFCmpOEQ(squares, ConstantFP::getZero(squares->getType())), squares, factor);
}

/// Infinite components count as one, and beside them all others as zero.
Value *withoutInfinities(Call &call, Value *vector) {
  Type *type = vector->getType();
  Value *isInfinite = call.CreateFCmpOEQ(call.magnitude(vector), ConstantFP::getInfinity(type));
  Value *one = call.CreateCopySign(ConstantFP::get(type, 1), vector);
  Value *limit = call.CreateSelect(isInfinite, one, call.CreateFMul(vector, ConstantFP::getZero(type)));
  return call.CreateSelect(call.CreateOr(call.components(isInfinite)), limit, vector);
}

/// Scales up first but down last, so that small components never pass through the subnormal range.
Value *normalize(Call &call) {
  Value *vector = withoutInfinities(call, call.promote(call[0]));
  Value *scale = safeScale(call, vector).first, *one = ConstantFP::get(scale->getType(), 1);
  Value *factor = unitFactor(call, times(call, vector, scale), "rsqrt");
  Value *grows = call.CreateFCmpOGT(scale, one);
  vector = times(call, times(call, vector, call.CreateSelect(grows, scale, one)), factor);
  return call.convert(times(call, vector, call.CreateSelect(grows, one, scale)), call.type);
}

Value *fastNormalize(Call &call) {
  Value *vector = call.promote(call[0]);
  const char *reciprocalRoot = call.type->getScalarType()->isDoubleTy() ? "rsqrt" : "nativeRsqrt";
  return call.convert(times(call, vector, unitFactor(call, vector, reciprocalRoot)), call.type);
}

bool hasThreeAxes(const CallInst &call) {
  return componentCount(call.getType()) == 3 || componentCount(call.getType()) == 4;
}

constexpr Builtin table[] = {
    {"Dot", "f:FF", dot},
    {"ocl_cross", "F:FF", cross, hasThreeAxes},
    {"ocl_length", "f:F", length},
    {"ocl_distance", "f:FF", length},
    {"ocl_normalize", "F:F", normalize},
    {"ocl_fast_length", "f:F", fastLength},
    {"ocl_fast_distance", "f:FF", fastLength},
    {"ocl_fast_normalize", "F:F", fastNormalize},
};

} // namespace

std::span<const Builtin> geometricBuiltins() { return table; }

} // namespace weft::builtins
