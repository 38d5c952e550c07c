// Exponentials and hyperbolic functions.

#include "builtins/lane/Exponential.h"
#include "builtins/lane/Export.h"

namespace weft::lane {
namespace {

/// Beyond this, e^x is zero or infinite.
template <class Real> constexpr Real expLimit = byType<Real>(105, 750);
/// Beyond this, e^-x is lost beside 1.
template <class Real> constexpr Real negligibleFrom = byType<Real>(20, 40);

template <class Real> Real exp(Real x) {
  const auto [count, rest] = reduceExponent(clamp(x, -expLimit<Real>, expLimit<Real>), Coefficients<Real>::ln2);
  return scale(powerSeries(rest, Coefficients<Real>::exp), count);
}

template <class Real> Real exp2(Real x) { return exp2With(x, Coefficients<Real>::exp2); }

template <class Real> Real exp10(Real x) {
  constexpr Real limit = byType<Real>(46, 325);
  const auto [count, rest] = reduceExponent(clamp(x, -limit, limit), Coefficients<Real>::log10Of2);
  return scale(powerSeries(rest, Coefficients<Real>::exp10), count);
}

template <class Real> Real expm1OfRest(Real rest) {
  return mulAdd(rest * rest, polynomial(rest, Coefficients<Real>::expm1), rest);
}

/// 2^-n, or for a large n some number that is just as lost beside 1.
template <class Real> Real inversePowerOfTwo(Real n) { return Integer<Real>::nearest(-minimum(100, n)).powerOfTwo(); }

/// 2^n e^r - 1 = 2^n ((e^r - 1) + (1 - 2^-n)), which overflows only when the result does.
template <class Real> Real expm1(Real x) {
  const auto [count, rest] = reduceExponent(clamp(x, -negligibleFrom<Real>, expLimit<Real>), Coefficients<Real>::ln2);
  return copySign(scale(expm1OfRest(rest) + (1 - inversePowerOfTwo(count.value())), count), x);
}

/// For |x| = n ln 2 + r and u = 2^-2n, it is 2^(n-1) ((1 - u) cosh r + (1 + u) sinh r). Nothing cancels near zero.
template <class Real> Real sinh(Real x) {
  const auto [count, rest] = reduceExponent(minimum(expLimit<Real>, abs(x)), Coefficients<Real>::ln2);
  const Real square = rest * rest, u = inversePowerOfTwo(2 * count.value());
  const Real coshLessOne = square * polynomial(square, Coefficients<Real>::cosh);
  const Real variable = mulAdd(oddSeries(rest, Coefficients<Real>::sinh), 1 + u, (1 - u) * coshLessOne);
  return copySign(scale(variable + (1 - u), count.lessOne()), x);
}

template <class Real> Real cosh(Real x) {
  const auto [count, rest] = reduceExponent(minimum(expLimit<Real>, abs(x)), Coefficients<Real>::ln2);
  const Real halfExp = scale(powerSeries(rest, Coefficients<Real>::exp), count.lessOne());
  return halfExp + Real(0.25) / halfExp;
}

template <class Real> Real tanh(Real x) {
  const auto [count, rest] = reduceExponent(minimum(negligibleFrom<Real>, 2 * abs(x)), Coefficients<Real>::ln2);
  const Real growth = mulAdd(expm1OfRest(rest), count.powerOfTwo(), count.powerOfTwo() - 1);
  return copySign(growth / (growth + 2), x);
}

} // namespace

WEFT_EXPORT_UNARY(exp)
WEFT_EXPORT_UNARY(exp2)
WEFT_EXPORT_UNARY(exp10)
WEFT_EXPORT_UNARY(expm1)
WEFT_EXPORT_UNARY(sinh)
WEFT_EXPORT_UNARY(cosh)
WEFT_EXPORT_UNARY(tanh)

} // namespace weft::lane
