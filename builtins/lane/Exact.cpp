// Functions whose results are exact, or rounded just once: exponents, remainders and the like.

#include "builtins/lane/Export.h"
#include "builtins/lane/Real.h"

namespace weft::lane {
namespace {

template <class Real> bool hasExponent(Real x) { return x != 0 && isFinite(x); }

template <class Real> Real logb(Real x) {
  if constexpr (hasAvx512) return instruction::binaryExponent(x);
  const Real a = abs(x);
  const Real stored = storedExponent<Real>(bitsOf(a));
  if (!isAbnormal(a)) [[likely]]
    return stored;
  const Real ofSubnormal = storedExponent<Real>(bitsOf(a * firstWithoutFraction<Real>)) - fractionBits<Real>;
  return select(x == 0, -infinity<Real>, select(stored < 0, ofSubnormal, a));
}

template <class Real> int ilogb(Real x) {
  using Limits = std::numeric_limits<int>;
  if constexpr (!isFloat<Real>) return static_cast<int>(maximum(Limits::min(), minimum<Real>(logb(x), Limits::max())));
  return select(hasExponent(x), static_cast<int>(logb(x)), select(x == 0, Limits::min(), Limits::max()));
}

/// The power of two that frexp divides by.
template <class Real> Real frexpShift(Real x) {
  if (!hasAvx512 && !isAbnormal(abs(x))) [[likely]]
    return storedExponent<Real>(bitsOf(abs(x))) + 1;
  return select(hasExponent(x), logb(x) + 1, 0);
}

template <class Real> int frexpExponent(Real x) { return static_cast<int>(frexpShift(x)); }

template <class Real> Real frexp(Real x) {
  const Real usual = fromBits<Real>((bitsOf(x) & ~bitsOf(infinity<Real>)) | bitsOf(Real(0.5)));
  if (!hasAvx512 && !isAbnormal(abs(x))) [[likely]]
    return usual;
  return scale(x, Integer<Real>::nearest(-frexpShift(x)));
}

template <class Real> Real scaleExactly(Real x, Real n) {
  if constexpr (hasAvx512) return scaleByAny(x, n);
  // Most factors are normal numbers. Otherwise only the last of several multiplications may round.
  if (!(abs(n) < exponentBias<Real>)) [[unlikely]]
    return scaleByAny(frexp(x), n + frexpShift(x));
  return x * Integer<Real>::nearest(n).powerOfTwo();
}

template <class Real> Real ldexp(Real x, int n) { return scaleExactly(x, Real(n)); }

template <class Real> struct Division {
  Real quotient; ///< Only its lowest bits are right.
  Real remainder;
};

/// A quotient up to 2 to this power is an exact integer, and a rounded division finds it or the next.
template <class Real> constexpr int quotientBits = fractionBits<Real> - 2;
constexpr int remquoBits = 7;

/// a - quotient * b, exactly, also for an infinite b.
template <class Real> Real leftOver(Real a, Real b, Real quotient) {
  if constexpr (hasFma) return fused(-quotient, minimum(std::numeric_limits<Real>::max(), b), a);
  Real remainder = fused(quotient, -b, a);
  if constexpr (!isFloat<Real>)
    if (a > 0x1p1000) [[unlikely]]
      remainder = __builtin_fma(quotient, -b, a);
  return select(quotient == 0, a, remainder);
}

template <class Real> Division<Real> divideOnce(Real a, Real b) {
  const Real quotient = trunc(a / b), remainder = leftOver(a, b, quotient);
  return {select(remainder < 0, quotient - 1, quotient), select(remainder < 0, remainder + b, remainder)};
}

/// Takes a long quotient off the dividend in pieces, none of which reaches remquo's bits.
template <class Real> Real shortened(Real a, Real b) {
  const Real reach = b * Real(Bits<Real>(1) << quotientBits<Real>);
  if (!(a > reach)) [[likely]]
    return a;
  while (allOf(a > reach, a < infinity<Real>, b > 0)) {
    const Real shift = maximum(remquoBits, logb(a) - logb(b) - (quotientBits<Real> - 1));
    a = divideOnce(a, scaleExactly(b, shift)).remainder;
  }
  return a;
}

template <class Real> Division<Real> divideToNearest(Real x, Real y) {
  const Real b = abs(y), a = shortened(abs(x), b), quotient = roundEven(a / b), remainder = leftOver(a, b, quotient);
  // The division may have rounded to a tie that is none.
  const bool isOff = 2 * abs(remainder) > b;
  const Real step = copySign(Real(1), remainder);
  return {select(isOff, quotient + step, quotient), select(isOff, remainder - copySign(b, remainder), remainder)};
}

template <class Real> Real fmod(Real x, Real y) {
  return copySign(divideOnce(shortened(abs(x), abs(y)), abs(y)).remainder, x);
}
template <class Real> Real remainder(Real x, Real y) { return flipSign(divideToNearest(x, y).remainder, bitsOf(x)); }

template <class Real> int remquoQuotient(Real x, Real y) {
  const auto [quotient, remainder] = divideToNearest(x, y);
  const auto low = static_cast<int>(Integer<Real>::nearest(quotient).bits() % (1U << remquoBits));
  return select(isNan(remainder), 0, select(hasSignBit(x) != hasSignBit(y), -low, low));
}

/// Without the instruction, a float's sum is rounded to an odd double, which then rounds as the exact sum would.
template <class Real> Real fma(Real a, Real b, Real c) {
  if constexpr (hasFma || !isFloat<Real>) return __builtin_elementwise_fma(a, b, c);
  const double product = double(a) * b, sum = product + c, addend = sum - product;
  const double lost = (product - (sum - addend)) + (c - addend);
  const uint64_t odd = (bitsOf(sum) - (hasSignBit(lost) != hasSignBit(sum))) | 1;
  return static_cast<Real>(select(abs(lost) > 0, fromBits<double>(odd), sum));
}

} // namespace

WEFT_EXPORT_UNARY(logb)
WEFT_EXPORT_UNARY(ilogb)
WEFT_EXPORT_UNARY(frexp)
WEFT_EXPORT_UNARY(frexpExponent)
WEFT_EXPORT_WITH_INTEGER(ldexp)
WEFT_EXPORT_BINARY(fmod)
WEFT_EXPORT_BINARY(remainder)
WEFT_EXPORT_BINARY(remquoQuotient)
WEFT_EXPORT(fma, (Real a, Real b, Real c), (a, b, c))

} // namespace weft::lane
