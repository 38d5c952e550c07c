// Functions of double within 1 ULP, for calls that state such a bound. They are SLEEF's, except near
// the ends of the range: there SLEEF 3.5 is wrong, and the host computes them lane by lane in long double.

#include "builtins/lane/Export.h"
#include "builtins/lane/Real.h"

#define WEFT_PRECISE_UNARY(name, preciseName)                                                                          \
  WEFT_SLEEF_FUNCTION(name, "u10", Real)                                                                               \
  static double preciseName(double x) { return sleef::name(x); }                                                       \
  WEFT_EXPORT_DOUBLE(preciseName, (Real x), (x))

#define WEFT_PRECISE_BELOW(name, preciseName, limit)                                                                   \
  WEFT_SLEEF_FUNCTION(name, "u10", Real)                                                                               \
  double name##OnHost(double) noexcept __asm__("weft.host." #name);                                                    \
  static double preciseName(double x) {                                                                                \
    if (abs(x) > (limit)) [[unlikely]]                                                                                 \
      return name##OnHost(x);                                                                                          \
    return sleef::name(x);                                                                                             \
  }                                                                                                                    \
  WEFT_EXPORT_DOUBLE(preciseName, (Real x), (x))

#define WEFT_PRECISE_BINARY(name, preciseName, accuracy)                                                               \
  WEFT_SLEEF_FUNCTION(name, accuracy, Real, Real)                                                                      \
  double name##OnHost(double, double) noexcept __asm__("weft.host." #name);                                            \
  static double preciseName(double x, double y) {                                                                      \
    const double result = sleef::name(x, y);                                                                           \
    if (anyOf(abs(result) < 0x1p-960, abs(result) > 0x1p1020)) [[unlikely]]                                            \
      return name##OnHost(x, y);                                                                                       \
    return result;                                                                                                     \
  }                                                                                                                    \
  WEFT_EXPORT_DOUBLE(preciseName, (Real x, Real y), (x, y))

namespace weft::lane {

WEFT_PRECISE_UNARY(acos, preciseAcos)
WEFT_PRECISE_UNARY(asin, preciseAsin)
WEFT_PRECISE_UNARY(atan, preciseAtan)
WEFT_PRECISE_UNARY(atanh, preciseAtanh)
WEFT_PRECISE_UNARY(cbrt, preciseCbrt)
WEFT_PRECISE_UNARY(cos, preciseCos)
WEFT_PRECISE_UNARY(erf, preciseErf)
WEFT_PRECISE_UNARY(exp10, preciseExp10)
WEFT_PRECISE_UNARY(exp2, preciseExp2)
WEFT_PRECISE_UNARY(expm1, preciseExpm1)
WEFT_PRECISE_UNARY(log, preciseLog)
WEFT_PRECISE_UNARY(log10, preciseLog10)
WEFT_PRECISE_UNARY(log2, preciseLog2)
WEFT_PRECISE_UNARY(sin, preciseSin)
WEFT_PRECISE_UNARY(tan, preciseTan)
WEFT_PRECISE_UNARY(tanh, preciseTanh)
WEFT_PRECISE_BINARY(atan2, preciseAtan2, "u10")
WEFT_PRECISE_BINARY(hypot, preciseHypot, "u05")
WEFT_PRECISE_BINARY(pow, precisePow, "u10")

WEFT_PRECISE_BELOW(acosh, preciseAcosh, 0x1p500)
WEFT_PRECISE_BELOW(asinh, preciseAsinh, 0x1p500)
WEFT_PRECISE_BELOW(cosh, preciseCosh, 709)
WEFT_PRECISE_BELOW(exp, preciseExp, 709)
WEFT_PRECISE_BELOW(log1p, preciseLog1p, 0x1p1000)
WEFT_PRECISE_BELOW(sinh, preciseSinh, 709)

namespace {

/// Corrects for what the root and the quotient lost to rounding.
double preciseRsqrt(double x) {
  const double scaling = select(x < 1, 0x1p100, 0x1p-100), scaled = x * scaling * scaling;
  const double root = sqrt(scaled), quotient = 1 / root;
  const double error = fused(quotient, -root, 1) - fused(root, -root, scaled) * (quotient * quotient / 2);
  return select(isNan(error), quotient, mulAdd(quotient, error, quotient)) * scaling;
}

} // namespace

WEFT_EXPORT_DOUBLE(preciseRsqrt, (Real x), (x))

} // namespace weft::lane
