#pragma once

#include "builtins/lane/Coefficients.h"
#include "builtins/lane/Real.h"

namespace weft::lane {

/// An exponent written as count * log 2 + rest, with |rest| at most half of log 2.
template <class Real> struct ReducedExponent {
  Integer<Real> count;
  Real rest;
};

/// `logOfTwo` is in the base of the exponential, and its first part is short.
template <class Real> ReducedExponent<Real> reduceExponent(Real x, const Real (&logOfTwo)[2]) {
  const auto count = Integer<Real>::nearest(x, static_cast<Real>(1 / (double(logOfTwo[0]) + logOfTwo[1])));
  return {count, mulAdd(count.value(), -logOfTwo[1], mulAdd(count.value(), -logOfTwo[0], x))};
}

/// 1 + x P(x)
template <class Real, int Count> Real powerSeries(Real x, const Real (&coefficients)[Count]) {
  return mulAdd(polynomial(x, coefficients), x, 1);
}

/// 2^x, from a polynomial for |x| <= 1/2.
template <class Real, int Count> Real exp2With(Real x, const Real (&coefficients)[Count]) {
  // The instruction gives the right limit for an infinite count, even from NaN.
  if constexpr (hasAvx512) return scaleByAny(powerSeries(x - roundEven(x), coefficients), roundEven(x));
  x = clamp(x, -scaleLimit<Real>, scaleLimit<Real>);
  const auto count = Integer<Real>::nearest(x);
  return scale(powerSeries(x - count.value(), coefficients), count);
}

} // namespace weft::lane
