#pragma once

#include "builtins/lane/Real.h"

namespace weft::lane {

/// Gives pow(x, y) from `magnitude`, which is powr(|x|, y).
template <class Real> Real completePow(Real magnitude, Real x, Real y) {
  if (rarely(hasSignBit(x) || isNan(magnitude))) {
    const bool isInteger = trunc(y) == y, isOdd = isInteger && trunc(y / 2) != y / 2;
    const bool isOne = y == 0 || x == 1 || (x == -1 && !isNan(y));
    const Real result = select<Real>(isOne, 1, magnitude);
    const bool isComplex = x < 0 && x > -infinity<Real> && !isInteger;
    return select(isComplex, notANumber<Real>, select(isOdd, copySign(result, x), result));
  }
  return magnitude;
}

} // namespace weft::lane
