// Logarithms and inverse hyperbolic functions.

#include "builtins/lane/Logarithm.h"
#include "builtins/lane/Export.h"

namespace weft::lane {
namespace {

template <class Real> Real log(Real x) {
  const auto [mantissa, exponent] = decompose(x);
  const auto [first, second] = logTail(mantissa - 1);
  return mulAdd(exponent, std::numbers::ln2_v<Real>, mulAdd(first, second, mantissa - 1));
}

template <class Real> Real log10(Real x) {
  constexpr Real factor = std::numbers::log10e_v<Real>;
  constexpr Real perDoubling = Coefficients<Real>::log10Of2[0], perDoublingLow = Coefficients<Real>::log10Of2[1];
  static_assert(perDoublingLow > 0, "an infinite exponent must not cancel");
  const auto [mantissa, exponent] = decompose(x);
  const auto [first, second] = logTail(mantissa - 1);
  const Real small = mulAdd(exponent, perDoublingLow, first * second * factor);
  return mulAdd(exponent, perDoubling, mulAdd(mantissa - 1, factor, small));
}

/// log(1 + x) + doublings * ln 2. The rounded sum gives only the exponent n: f = 2^-n x + (2^-n - 1) has all of x.
template <class Real> Real logOfOnePlus(Real x, Real doublings = -0.0) {
  const auto [mantissa, exponent] = decompose(1 + x);
  const Real inverse = Integer<Real>::nearest(-exponent).powerOfTwo();
  const Real f = select(abs(exponent) <= fractionBits<Real>, mulAdd(x, inverse, inverse - 1), mantissa - 1);
  const auto [first, second] = logTail(f);
  return mulAdd(exponent + doublings, std::numbers::ln2_v<Real>, mulAdd(first, second, f));
}

template <class Real> Real log1p(Real x) { return copySign(logOfOnePlus(x), x); }

/// From here on, asinh x and acosh x are log 2x. Their general forms would overflow further out.
template <class Real> constexpr Real largeArgument = 0x1p60;

template <class Real> Real asinh(Real x) {
  const Real a = abs(x), square = a * a;
  const bool isLarge = a > largeArgument<Real>;
  return copySign(logOfOnePlus(select(isLarge, a, a + square / (1 + sqrt(square + 1))), select<Real>(isLarge, 1, 0)),
                  x);
}

template <class Real> Real acosh(Real x) {
  const Real excess = select(x < 1, notANumber<Real>, x - 1);
  const bool isLarge = x > largeArgument<Real>;
  const Real argument = excess + sqrt(mulAdd(excess, excess, 2 * excess));
  return logOfOnePlus(select(isLarge, x, argument), select<Real>(isLarge, 1, 0));
}

template <class Real> Real atanh(Real x) { return copySign(logOfOnePlus(2 * abs(x) / (1 - abs(x))) / 2, x); }

} // namespace

WEFT_EXPORT_UNARY(log)
WEFT_EXPORT_UNARY(log2)
WEFT_EXPORT_UNARY(log10)
WEFT_EXPORT_UNARY(log1p)
WEFT_EXPORT_UNARY(asinh)
WEFT_EXPORT_UNARY(acosh)
WEFT_EXPORT_UNARY(atanh)

} // namespace weft::lane
