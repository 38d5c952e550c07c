// Arc sine, cosine and tangent, in radians and in half turns.

#include "builtins/lane/Coefficients.h"
#include "builtins/lane/Export.h"
#include "builtins/lane/Real.h"

namespace weft::lane {
namespace {

template <class Real> struct Unit {
  Real radian;
  Real halfTurn;
  Real quarterTurnExcess = 0; ///< What rounding has added to half of halfTurn, where that is worth undoing.
};

template <class Real>
constexpr Unit<Real> radians = {1, std::numbers::pi_v<Real>, Real(std::numbers::pi_v<Real> - std::numbers::pi) / 2};
template <class Real> constexpr Unit<Real> halfTurns = {std::numbers::inv_pi_v<Real>, 1};

template <class Real> bool isSteep(Real x) { return abs(x) > Real(0.5); }

/// In radians: asin |x|, or half of acos |x| where x is steep.
template <class Real> Real smallArc(Real x) {
  const Real square = select(isSteep(x), mulAdd(abs(x), -0.5, 0.5), x * x);
  const Real sine = select(isSteep(x), sqrt(square), abs(x));
  return mulAdd(sine * square, polynomial(square, Coefficients<Real>::asin), sine);
}

template <class Real> Real arcSine(Real x, Unit<Real> unit) {
  const Real arc = smallArc(x);
  return copySign(select(isSteep(x), mulAdd(arc, -2 * unit.radian, unit.halfTurn / 2), arc * unit.radian), x);
}

template <class Real> Real arcCosine(Real x, Unit<Real> unit) {
  const Real start = select(isSteep(x), select(x < 0, unit.halfTurn, 0), unit.halfTurn / 2);
  return mulAdd(copySign(smallArc(x), x), select(isSteep(x), 2 * unit.radian, -unit.radian), start);
}

/// The angle of a point in the first quadrant. The polynomial sees the smaller coordinate over the larger.
template <class Real> Real angleOf(Real y, Real x, Unit<Real> unit) {
  const Real arc = oddSeries(minimum(x, y) / maximum(y, x), Coefficients<Real>::atan);
  const Real complement = unit.quarterTurnExcess == 0 ? arc : arc + unit.quarterTurnExcess;
  return select(y > x, mulAdd(complement, -unit.radian, unit.halfTurn / 2), arc * unit.radian);
}

template <class Real> Real arcTangent(Real x, Unit<Real> unit) { return copySign(angleOf<Real>(abs(x), 1, unit), x); }

template <class Real> Real arcTangent(Real y, Real x, Unit<Real> unit) {
  // Two zeros or two infinities have no quotient.
  const Real onDiagonal = select<Real>(y == 0, 0, unit.halfTurn / 4);
  const Real angle = select(abs(x) == abs(y), onDiagonal, angleOf(abs(y), abs(x), unit));
  return copySign(select(hasSignBit(x), unit.halfTurn - angle, angle), y);
}

template <class Real> Real asin(Real x) { return arcSine(x, radians<Real>); }
template <class Real> Real acos(Real x) { return arcCosine(x, radians<Real>); }
template <class Real> Real atan(Real x) { return arcTangent(x, radians<Real>); }
template <class Real> Real atan2(Real y, Real x) { return arcTangent(y, x, radians<Real>); }
template <class Real> Real asinpi(Real x) { return arcSine(x, halfTurns<Real>); }
template <class Real> Real acospi(Real x) { return arcCosine(x, halfTurns<Real>); }
template <class Real> Real atanpi(Real x) { return arcTangent(x, halfTurns<Real>); }
template <class Real> Real atan2pi(Real y, Real x) { return arcTangent(y, x, halfTurns<Real>); }

} // namespace

WEFT_EXPORT_UNARY(asin)
WEFT_EXPORT_UNARY(acos)
WEFT_EXPORT_UNARY(atan)
WEFT_EXPORT_BINARY(atan2)
WEFT_EXPORT_UNARY(asinpi)
WEFT_EXPORT_UNARY(acospi)
WEFT_EXPORT_UNARY(atanpi)
WEFT_EXPORT_BINARY(atan2pi)

} // namespace weft::lane
