#pragma once

#include "builtins/lane/Coefficients.h"
#include "builtins/lane/Real.h"

namespace weft::lane {

/// log(1 + f) = f + first * second, for f in [-0.25, 0.5).
template <class Real> struct LogTail {
  Real first;
  Real second;
};

/// A double would need a long polynomial in f. It takes a short one in s = f / (2 + f), where 2s = f - sf.
template <class Real> LogTail<Real> logTail(Real f) {
  if constexpr (isFloat<Real>)
    return {f * f, polynomial(f, Coefficients<Real>::log1p)};
  else {
    const Real s = f / (2 + f), square = s * s;
    return {s, mulAdd(square, polynomial(square, Coefficients<Real>::logRatio), -f)};
  }
}

/// The factor 1 / ln 2 is applied as 1 + 0.44, so that the largest terms add without rounding.
template <class Real> Real log2(Real x) {
  constexpr Real factor = std::numbers::log2e_v<Real>, excess = std::numbers::log2e_v<long double> - 1;
  const auto [mantissa, exponent] = decompose(x);
  const Real f = mantissa - 1;
  const auto [first, second] = logTail(f);
  return mulAdd(first * second, factor, f * excess) + (exponent + f);
}

} // namespace weft::lane
