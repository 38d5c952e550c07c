#pragma once

// The arithmetic that the math functions are written in. `Real` is float or double throughout.

#include "abi/CpuLevel.h"
#include "builtins/lane/Instructions.h"

#include <cstdint>
#include <limits>
#include <numbers>
#include <type_traits>

#ifndef WEFT_CPU_LEVEL
#define WEFT_CPU_LEVEL Avx512
#endif

namespace weft::lane {

inline constexpr abi::CpuLevel cpu = abi::CpuLevel::WEFT_CPU_LEVEL;
inline constexpr bool hasFma = abi::hasFusedMultiplyAdd(cpu);
inline constexpr bool hasAvx512 = cpu == abi::CpuLevel::Avx512;

template <class Real> inline constexpr bool isFloat = std::is_same_v<Real, float>;
template <class Real> inline constexpr bool hasEstimates = isFloat<Real> || hasAvx512;

template <class Real> using Bits = std::conditional_t<isFloat<Real>, uint32_t, uint64_t>;
/// Keeps an operand out of deduction, so that it may be a literal.
template <class Real> using Same = std::type_identity_t<Real>;

template <class Real> inline constexpr int fractionBits = std::numeric_limits<Real>::digits - 1;
template <class Real> inline constexpr int exponentBias = std::numeric_limits<Real>::max_exponent - 1;
template <class Real> inline constexpr int signPosition = 8 * sizeof(Real) - 1;
template <class Real> inline constexpr Real infinity = std::numeric_limits<Real>::infinity();
template <class Real> inline constexpr Real notANumber = std::numeric_limits<Real>::quiet_NaN();
template <class Real> inline constexpr Real smallestNormal = std::numeric_limits<Real>::min();
/// From here on, all numbers are integers.
template <class Real> inline constexpr Real firstWithoutFraction = Bits<Real>(1) << fractionBits<Real>;

template <class Real> constexpr Real byType(double forFloat, double forDouble) {
  return static_cast<Real>(isFloat<Real> ? forFloat : forDouble);
}

template <class Real> constexpr Bits<Real> bitsOf(Real x) { return __builtin_bit_cast(Bits<Real>, x); }
template <class Real> constexpr Real fromBits(Bits<Real> bits) { return __builtin_bit_cast(Real, bits); }

/// Unlike `?:` it has both values computed, so it never becomes a branch.
template <class Value> Value select(bool condition, Value ifTrue, Same<Value> ifFalse) {
  return condition ? ifTrue : ifFalse;
}

// Unlike `||` and `&&`, these never become branches either.
bool anyOf(auto... conditions) { return (false || ... || conditions); }
bool allOf(auto... conditions) { return (true && ... && conditions); }

/// Unless x is positive, finite and normal. On the bits, that is one comparison.
template <class Real> bool isAbnormal(Real x) {
  return bitsOf(x) - bitsOf(smallestNormal<Real>) >= bitsOf(infinity<Real>) - bitsOf(smallestNormal<Real>);
}

// One instruction each. They give `b` if either is NaN.
template <class Value> Value minimum(Same<Value> a, Value b) { return select(a < b, a, b); }
template <class Value> Value maximum(Same<Value> a, Value b) { return select(a > b, a, b); }
/// NaN stays NaN.
template <class Value> Value clamp(Value x, Same<Value> low, Same<Value> high) {
  return minimum(high, maximum(low, x));
}

template <class Real> Real abs(Real x) { return __builtin_elementwise_abs(x); }
template <class Real> Real sqrt(Real x) { return __builtin_elementwise_sqrt(x); }
template <class Real> Real floor(Real x) { return __builtin_elementwise_floor(x); }
template <class Real> Real trunc(Real x) { return __builtin_elementwise_trunc(x); }
template <class Real> Real roundEven(Real x) { return __builtin_elementwise_roundeven(x); }
template <class Real> Real copySign(Same<Real> x, Real sign) { return __builtin_elementwise_copysign(x, sign); }
template <class Real> bool isNan(Real x) { return __builtin_isnan(x); }
template <class Real> bool isFinite(Real x) { return abs(x) < infinity<Real>; }
/// For an integer x.
template <class Real> bool isOdd(Real x) { return trunc(x / 2) != x / 2; }
template <class Real> bool hasSignBit(Real x) { return bitsOf(x) >> signPosition<Real>; }

/// -x if the highest bit of `source` is set.
template <class Real> Real flipSign(Real x, Bits<Real> source) {
  return fromBits<Real>(bitsOf(x) ^ (source & bitsOf(Real(-0.0))));
}

/// a * b + c, as fast as the CPU can.
template <class Real> Real mulAdd(Real a, Same<Real> b, Same<Real> c) {
  if constexpr (hasFma)
    return __builtin_elementwise_fma(a, b, c);
  else
    return a * b + c;
}

/// Rounded to 26 bits, so that products of such halves, and of what they leave, are exact.
inline double upperHalf(double x) { return fromBits<double>((bitsOf(x) + (1U << 26)) >> 27 << 27); }

/// a * b + c for finite operands, without rounding the product: exact if the result is representable and `c` cancels
/// most of the product, and otherwise within an ULP.
template <class Real> Real fused(Real a, Same<Real> b, Same<Real> c) {
  if constexpr (hasFma)
    return mulAdd(a, b, c);
  else if constexpr (isFloat<Real>)
    return static_cast<float>(double(a) * b + c);
  else {
    const double aHigh = upperHalf(a), aLow = a - aHigh, bHigh = upperHalf(b), bLow = b - bHigh, product = a * b;
    return (product + c) + (aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow);
  }
}

template <int First, int Stride, class Real, int Count> Real horner(Real x, const Real (&coefficients)[Count]) {
  if constexpr (First + Stride >= Count)
    return coefficients[First];
  else
    return mulAdd(horner<First + Stride, Stride>(x, coefficients), x, coefficients[First]);
}

/// A long polynomial has its higher terms in two chains, even and odd, that run side by side.
template <class Real, int Count> Real polynomial(Real x, const Real (&coefficients)[Count]) {
  if constexpr (Count < (isFloat<Real> ? 10 : 8))
    return horner<0, 1>(x, coefficients);
  else {
    const Real higher = mulAdd(horner<3, 2>(x * x, coefficients), x, horner<2, 2>(x * x, coefficients));
    return mulAdd(mulAdd(higher, x, coefficients[1]), x, coefficients[0]);
  }
}

/// x + x^3 P(x^2)
template <class Real, int Count> Real oddSeries(Real x, const Real (&coefficients)[Count]) {
  const Real square = x * x;
  return mulAdd(x * square, polynomial(square, coefficients), x);
}

/// Adding this rounds a small number to an integer, and leaves that in the low bits of the sum.
template <class Real> inline constexpr Real integerShifter = firstWithoutFraction<Real> * Real(1.5);

/// A small integer, kept so that neither form needs a conversion: before AVX-512 there is none for 64 bits.
template <class Real> struct Integer {
  Real shifted;

  static Integer nearest(Real x) { return {x + integerShifter<Real>}; }
  static Integer nearest(Real a, Real b) { return {mulAdd(a, b, integerShifter<Real>)}; }

  Real value() const { return shifted - integerShifter<Real>; }
  Integer lessOne() const { return {shifted - 1}; }
  /// Two's complement, in all but the highest bits.
  Bits<Real> bits() const { return bitsOf(shifted); }
  /// 2^value, if that is normal.
  Real powerOfTwo() const { return fromBits<Real>((bits() << fractionBits<Real>)+bitsOf(Real(1))); }
};

/// The largest |n| that `scale` takes on every CPU.
template <class Real> inline constexpr Real scaleLimit = 2 * (exponentBias<Real> - 1);

/// x * 2^n. It rounds only once if x is near 1, or if the result is normal.
template <class Real> Real scale(Real x, Integer<Real> n) {
  if constexpr (hasAvx512) return instruction::scaleByPowerOfTwo(x, n.value());
  const Bits<Real> both = n.bits() + 2 * exponentBias<Real>, first = both >> 1;
  return x * fromBits<Real>(first << fractionBits<Real>) * fromBits<Real>((both - first) << fractionBits<Real>);
}

/// The same for an x near 1 and any n, also an infinite one. If n is NaN, x must be too.
template <class Real> Real scaleByAny(Real x, Real n) {
  if constexpr (hasAvx512) return instruction::scaleByPowerOfTwo(x, n);
  return scale(x, Integer<Real>::nearest(clamp(n, -scaleLimit<Real>, scaleLimit<Real>)));
}

/// The exponent field of a positive number, without its bias.
template <class Real> Real storedExponent(Bits<Real> bits) {
  const Real shifted = fromBits<Real>(bits >> fractionBits<Real> | bitsOf(firstWithoutFraction<Real>));
  return shifted - (firstWithoutFraction<Real> + exponentBias<Real>);
}

/// mantissa * 2^exponent, with the mantissa in [0.75, 1.5).
template <class Real> struct Decomposition {
  Real mantissa;
  Real exponent;
};

template <class Real> Decomposition<Real> decomposeNormal(Real x) {
  constexpr Bits<Real> lowest = bitsOf(Real(0.75)), fractionMask = (Bits<Real>(1) << fractionBits<Real>)-1;
  const Bits<Real> raised = bitsOf(x) + (bitsOf(Real(1)) - lowest);
  return {fromBits<Real>((raised & fractionMask) + lowest), storedExponent<Real>(raised)};
}

/// For any x. Where log2 x is not finite, the exponent is that, and the mantissa is finite unless the exponent is NaN.
template <class Real> Decomposition<Real> decompose(Real x) {
  if constexpr (hasAvx512) {
    const Real mantissa = instruction::mantissaAroundOne(x);
    return {mantissa, instruction::binaryExponent(x) - instruction::binaryExponent(mantissa)};
  }
  Decomposition<Real> result = decomposeNormal(x);
  if (isAbnormal(x)) [[unlikely]] {
    result = decomposeNormal(x * firstWithoutFraction<Real>);
    const Real special = select(x == 0, -infinity<Real>, select(x < 0, notANumber<Real>, x));
    result.exponent = select(allOf(x > 0, x < 1), result.exponent - fractionBits<Real>, special);
  }
  return result;
}

} // namespace weft::lane
