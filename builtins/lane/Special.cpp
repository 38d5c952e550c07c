// The error and gamma functions.

#include "builtins/lane/Exponential.h"
#include "builtins/lane/Export.h"

namespace weft::lane {

WEFT_SLEEF_FUNCTION(lgamma, "u10", Real)
WEFT_SLEEF_FUNCTION(tgamma, "u10", Real)

namespace {

/// 1 - (1 + q)^-8 for a polynomial q. Each power is kept less its 1, so that nothing cancels near zero.
template <class Real> Real erf(Real x) {
  const Real a = minimum(byType<Real>(4, 6), abs(x));
  Real excess = a * polynomial(a, Coefficients<Real>::erf);
  for (int squaring = 0; squaring < 3; ++squaring) excess = mulAdd(excess, excess, excess + excess);
  return copySign(excess / (1 + excess), x);
}

/// e^(-a^2) times a smooth function of 3 / (3 + a). The square is too large to be rounded before it is reduced.
template <class Real> Real erfc(Real x) {
  const auto &ln2 = Coefficients<Real>::ln2;
  const Real a = minimum(byType<Real>(11, 28), abs(x)), t = 3 / (3 + a);
  const Real smooth = t * mulAdd(1 - t, polynomial(t - Real(0.5), Coefficients<Real>::erfc), 1);

  const auto count = Integer<Real>::nearest(a * a, -std::numbers::log2e_v<Real>);
  const Real rest = mulAdd(count.value(), -ln2[1], fused(a, -a, count.value() * -ln2[0]));
  const Real tail = scale(smooth * powerSeries(rest, Coefficients<Real>::exp), count);
  return select(x < 0, 2 - tail, tail);
}

/// 0 at the poles.
template <class Real> int signOfGamma(Real x) {
  const Real below = floor(x);
  return select(x > 0, 1, select(below < x, select(isOdd(below), -1, 1), 0));
}

template <class Real> Real lgamma(Real x) { return sleef::lgamma(x); }

/// SLEEF is wrong where the result is about to underflow. There the recurrence starts from a larger one.
template <class Real> Real tgamma(Real x) {
  constexpr int steps = 12;
  const bool isFarOut = x < byType<Real>(-30, -165);
  const Real result = sleef::tgamma(select(isFarOut, x + steps, x));
  if (isFarOut) [[unlikely]] {
    Real product = 1;
    for (int step = 0; step < steps; ++step) product *= x + Real(step);
    return select(floor(x) == x, notANumber<Real>, abs(result / product) * Real(signOfGamma(x)));
  }
  return result;
}

} // namespace

WEFT_EXPORT_UNARY(erf)
WEFT_EXPORT_UNARY(erfc)
WEFT_EXPORT_UNARY(lgamma)
WEFT_EXPORT_UNARY(tgamma)
WEFT_EXPORT_UNARY(signOfGamma)

} // namespace weft::lane
