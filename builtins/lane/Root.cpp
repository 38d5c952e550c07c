// Square and cube roots.

#include "builtins/lane/Coefficients.h"
#include "builtins/lane/Export.h"
#include "builtins/lane/Real.h"

namespace weft::lane {
namespace {

/// The series of (1 - h)^-1/2, less 1 and over h, with the terms that the CPU's estimate needs.
template <class Real> Real rootCorrection(Real h) {
  static constexpr Real forShortEstimate[] = {0.5, 0.375}, forDouble[] = {0.5, 0.375, 0.3125, 0.2734375};
  if constexpr (!isFloat<Real>)
    return polynomial(h, forDouble);
  else if constexpr (!hasAvx512)
    return polynomial(h, forShortEstimate);
  else
    return 0.5;
}

template <class Real> Real rsqrt(Real x) {
  if constexpr (!hasEstimates<Real> || !hasFma) return 1 / sqrt(x);
  const Real estimate = instruction::reciprocalRootEstimate(x);
  Real h = mulAdd(x * estimate, -estimate, 1);
  // For zero and infinity the estimate is right and h is NaN. Any positive h leaves such an estimate as it is.
  if constexpr (hasAvx512)
    h = minimum<Real>(h, 1);
  else if (!(abs(h) < 1)) [[unlikely]]
    return 1 / sqrt(x);
  return mulAdd(estimate * rootCorrection(h), h, estimate);
}

/// |x| = 2^3q v, and w approximates v^-1/3. Then v w^2 is near the root, and w^2 / 3 is the slope of a Newton step.
template <class Real> Real cbrt(Real x) {
  constexpr Real third = Real(1) / 3, up = 1.2599210498948732, down = 1 / up; // The cube root of 2.
  const auto [mantissa, exponent] = decompose(abs(x));
  const auto quotient = Integer<Real>::nearest(exponent, third);
  const Real rest = mulAdd(quotient.value(), -3, exponent); // -1, 0 or 1
  const Real v = mantissa * Integer<Real>::nearest(rest).powerOfTwo();

  const Real restFactor = mulAdd(mulAdd(rest, (down + up) / 2 - 1, (down - up) / 2), rest, 1);
  Real w = polynomial(mantissa, Coefficients<Real>::reciprocalCbrt) * restFactor;
  if constexpr (!isFloat<Real>) w = mulAdd(w * third, mulAdd(v * w, -(w * w), 1), w);
  const Real root = v * (w * w);
  const Real refined = mulAdd(mulAdd(root * root, -root, v), w * w * third, root);
  return select(isFinite(exponent), copySign(refined * quotient.powerOfTwo(), x), x);
}

template <class Real> Real hypot(Real x, Real y) {
  constexpr Real smallestSafe = byType<Real>(0x1p-100, 0x1p-900), step = byType<Real>(0x1p90, 0x1p600);
  const Real squares = mulAdd(x, x, y * y);
  const Real usual = sqrt(squares);
  if (!allOf(squares > smallestSafe, squares < infinity<Real>)) [[unlikely]] {
    const Real factor = select(squares < 1, step, 1 / step), inverse = select(squares < 1, 1 / step, step);
    const Real a = x * factor, b = y * factor;
    const bool isInfinite = anyOf(abs(x) == infinity<Real>, abs(y) == infinity<Real>);
    return select(isInfinite, infinity<Real>, sqrt(mulAdd(a, a, b * b)) * inverse);
  }
  return usual;
}

} // namespace

WEFT_EXPORT_UNARY(rsqrt)
WEFT_EXPORT_UNARY(cbrt)
WEFT_EXPORT_BINARY(hypot)

} // namespace weft::lane
