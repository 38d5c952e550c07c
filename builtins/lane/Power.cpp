// Powers, as 2^(y log2 x). The product can be in the hundreds, so its factors need more than a Real's precision.

#include "builtins/lane/Power.h"
#include "builtins/lane/Exponential.h"
#include "builtins/lane/Export.h"

namespace weft::lane {
namespace {

/// The sum of a number and what it lost to rounding.
template <class Real> struct Extended {
  Real high;
  Real low;
};

/// With s = f / (2 + f) for the mantissa 1 + f: exponent + s * 2 / ln 2 + s^3 P(s^2).
template <class Real> Extended<Real> extendedLog2(Real x) {
  constexpr Real slope = Coefficients<Real>::twoOverLn2[0], slopeLow = Coefficients<Real>::twoOverLn2[1];
  const auto [mantissa, exponent] = decompose(x);
  const Real f = mantissa - 1, s = f / (mantissa + 1), square = s * s, cube = s * square;
  const Real series = polynomial(square, Coefficients<Real>::log2Ratio);
  const Real term = s * slope, linear = exponent + term, high = mulAdd(cube, series, linear);

  // The division lost residual / (2 + f). With the derivative, that costs residual * slope / 2 / (1 + s).
  const Real residual = fused(s, -f, mulAdd(s, -2, f));
  const Real inverseLessOne = isFloat<Real> ? square - s : mulAdd(square - s, square, square - s);
  Real low = mulAdd(s, slopeLow, fused(s, slope, -term));
  low = mulAdd(residual, mulAdd(inverseLessOne, slope / 2, slope / 2), low);
  low += (exponent - linear + term) + fused(cube, series, linear - high);
  if constexpr (!isFloat<Real>) low = mulAdd(mulAdd(s, fused(s, s, -square), fused(s, square, -cube)), series, low);
  return {high, low};
}

/// x^(y + yLow), with powr's special values.
template <class Real, bool HasLow = false> Real power(Real x, Real y, Real yLow = 0) {
  const auto [high, low] = extendedLog2(x);
  const Real product = y * high, count = roundEven(product);
  Real rest = mulAdd(y, low, fused(y, high, -count));
  if constexpr (HasLow) rest = mulAdd(yLow, high, rest);
  rest = select<Real>(abs(product) >= scaleLimit<Real>, 0, rest);
  if constexpr (!hasFma) rest = select(high == 0, product, rest); // `fused` overflows for the very largest y.
  return scaleByAny(powerSeries(rest, Coefficients<Real>::exp2), count);
}

template <class Real> Real powr(Real x, Real y) { return power(x, y); }
template <class Real> Real pow(Real x, Real y) { return completePow(power(abs(x), y), x, y); }

template <class Real> Real withSignIfOdd(Real magnitude, Real x, int n) {
  return flipSign(magnitude, bitsOf(x) & Bits<Real>(n) << signPosition<Real>);
}

template <class Real> Real pown(Real x, int n) {
  const Real y = n, yLow = Real(n & ~0xff) - y + Real(n & 0xff);
  return select<Real>(n == 0, 1, withSignIfOdd(power<Real, isFloat<Real>>(abs(x), y, yLow), x, n));
}

template <class Real> Real rootn(Real x, int n) {
  const Real degree = n, y = 1 / degree;
  const Real magnitude = power<Real, true>(abs(x), y, fused(y, -degree, 1) * y);
  return select(anyOf(n == 0, allOf(x < 0, n % 2 == 0)), notANumber<Real>, withSignIfOdd(magnitude, x, n));
}

} // namespace

WEFT_EXPORT_BINARY(pow)
WEFT_EXPORT_BINARY(powr)
WEFT_EXPORT_WITH_INTEGER(pown)
WEFT_EXPORT_WITH_INTEGER(rootn)

} // namespace weft::lane
