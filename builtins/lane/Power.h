#pragma once

#include "builtins/lane/Real.h"

namespace weft::lane {

/// Gives pow(x, y) from `magnitude`, which is powr(|x|, y).
template <class Real> Real completePow(Real magnitude, Real x, Real y) {
  if (anyOf(hasSignBit(x), isNan(magnitude))) [[unlikely]] {
    const bool isInteger = trunc(y) == y, isOne = anyOf(y == 0, x == 1, allOf(x == -1, !isNan(y)));
    const Real result = select<Real>(isOne, 1, magnitude);
    const bool isComplex = allOf(x < 0, isFinite(x), !isInteger);
    return select(isComplex, notANumber<Real>, select(allOf(isInteger, isOdd(y)), copySign(result, x), result));
  }
  return magnitude;
}

} // namespace weft::lane
