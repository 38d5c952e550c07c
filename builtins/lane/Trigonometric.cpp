// Sine, cosine and tangent, of radians and of half turns.

#include "builtins/lane/Coefficients.h"
#include "builtins/lane/Export.h"
#include "builtins/lane/Real.h"

namespace weft::lane {

WEFT_SLEEF_FUNCTION(sin, "u10", Real)
WEFT_SLEEF_FUNCTION(cos, "u10", Real)
WEFT_SLEEF_FUNCTION(tan, "u10", Real)

namespace {

/// Lambert's continued fraction for tan x, cut off at 9 for float and at 17 for double. Its two parts are shorter than
/// the series of the sine and the cosine, and in the same ratio.
template <class Real> struct Lambert {
  static constexpr Real sin[] = {-1.0 / 9, 1.0 / 945}, cos[] = {-4.0 / 9, 1.0 / 63};
};
template <> struct Lambert<double> {
  static constexpr double sin[] = {-7.0 / 51, 1.0 / 255, -2.0 / 69615, 1.0 / 34459425};
  static constexpr double cos[] = {-8.0 / 17, 7.0 / 255, -4.0 / 9945, 1.0 / 765765};
};

/// A number of right angles, and at most half of one more.
template <class Real, class Series = Coefficients<Real>> struct Angle {
  Bits<Real> quadrant;
  Real rest;

  bool isOdd() const { return quadrant & 1; }
  Real sineOfRest() const { return oddSeries(rest, Series::sin); }
  Real cosineOfRest() const { return mulAdd(polynomial(rest * rest, Series::cos), rest * rest, 1); }

  Real sine() const {
    return flipSign(select(isOdd(), cosineOfRest(), sineOfRest()), quadrant << (signPosition<Real> - 1));
  }
  Real cosine() const { return Angle{quadrant + 1, rest}.sine(); }
  Real tangent() const {
    const Real sine = sineOfRest(), cosine = cosineOfRest();
    return select(isOdd(), -cosine, sine) / select(isOdd(), sine, cosine);
  }
};

/// Three parts of pi / 2 don't reduce such an argument well enough. SLEEF has all the bits that it takes.
template <class Real> bool isHuge(Real x) { return abs(x) > byType<Real>(0x1p15, 0x1p40); }

template <class Real, class Series = Coefficients<Real>> Angle<Real, Series> fromRadians(Real x) {
  const auto count = Integer<Real>::nearest(abs(x), 2 * std::numbers::inv_pi_v<Real>);
  Real rest = abs(x);
  for (const Real part : Coefficients<Real>::halfPi) rest = fused(count.value(), -part, rest);
  return {count.bits(), rest};
}

// The usual result comes first, so that a sine and a cosine of one argument share their work.

template <class Real> Real sin(Real x) {
  const Real result = flipSign(fromRadians(x).sine(), bitsOf(x));
  if (isHuge(x)) [[unlikely]]
    return sleef::sin(x);
  return result;
}

template <class Real> Real cos(Real x) {
  const Real result = fromRadians(x).cosine();
  if (isHuge(x)) [[unlikely]]
    return sleef::cos(x);
  return result;
}

template <class Real> Real tan(Real x) {
  const Real result = flipSign(fromRadians<Real, Lambert<Real>>(x).tangent(), bitsOf(x));
  if (isHuge(x)) [[unlikely]]
    return sleef::tan(x);
  return result;
}

/// sin(pi x) for |x| <= 1/2, and +0 for a zero. Next to the crest, rounding could take the polynomial past 1.
template <class Real> Real sineOfHalfTurns(Real x) {
  return clamp(mulAdd(x, polynomial(x * x, Coefficients<Real>::sinpi), 0), -1, 1);
}

template <class Real> Real sinpi(Real x) {
  const Real a = abs(x);
  const Bits<Real> parity = bitsOf(a + firstWithoutFraction<Real>); // Wrong only where the result is zero.
  return flipSign(sineOfHalfTurns(flipSign(a - roundEven(a), parity << signPosition<Real>)), bitsOf(x));
}

/// Exactly, into [-1, 1].
template <class Real> Real withinOneTurn(Real x) { return mulAdd(roundEven(x / 2), -2, x); }

template <class Real> Real cospi(Real x) { return sineOfHalfTurns(Real(0.5) - abs(withinOneTurn(x))); }

/// Adding zero turns -0 into +0. The signs of the zeros and poles follow from that.
template <class Real> Real tanpi(Real x) {
  const Real reduced = withinOneTurn(abs(x));
  const auto count = Integer<Real>::nearest(reduced, 2);
  const Angle<Real, Lambert<Real>> angle{count.bits(), mulAdd(count.value(), -0.5, reduced) * std::numbers::pi_v<Real>};
  return flipSign((angle.sine() + 0) / (angle.cosine() + 0), bitsOf(x));
}

} // namespace

WEFT_EXPORT_UNARY(sin)
WEFT_EXPORT_UNARY(cos)
WEFT_EXPORT_UNARY(tan)
WEFT_EXPORT_UNARY(sinpi)
WEFT_EXPORT_UNARY(cospi)
WEFT_EXPORT_UNARY(tanpi)

} // namespace weft::lane
