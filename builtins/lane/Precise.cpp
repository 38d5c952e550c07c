// Functions of double within 1 ULP, for calls that state such a bound. They are SLEEF's, kept from where it is wrong.

#include "builtins/lane/Coefficients.h"
#include "builtins/lane/Export.h"
#include "builtins/lane/Real.h"

#define WEFT_PRECISE_UNARY(name, preciseName)                                                                          \
  WEFT_SLEEF_FUNCTION(name, "u10", Real)                                                                               \
  static double preciseName(double x) { return sleef::name(x); }                                                       \
  WEFT_EXPORT_DOUBLE(preciseName, (Real x), (x))

#define WEFT_PRECISE_BINARY(name, preciseName, accuracy)                                                               \
  WEFT_SLEEF_FUNCTION(name, accuracy, Real, Real)                                                                      \
  static double preciseName(double x, double y) { return sleef::name(x, y); }                                          \
  WEFT_EXPORT_DOUBLE(preciseName, (Real x, Real y), (x, y))

namespace weft::lane {

WEFT_PRECISE_UNARY(acos, preciseAcos)
WEFT_PRECISE_UNARY(asin, preciseAsin)
WEFT_PRECISE_UNARY(atan, preciseAtan)
WEFT_PRECISE_UNARY(atanh, preciseAtanh)
WEFT_PRECISE_UNARY(cbrt, preciseCbrt)
WEFT_PRECISE_UNARY(cos, preciseCos)
WEFT_PRECISE_UNARY(erf, preciseErf)
WEFT_PRECISE_UNARY(exp, preciseExp)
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

WEFT_SLEEF_FUNCTION(acosh, "u10", Real)
WEFT_SLEEF_FUNCTION(asinh, "u10", Real)
WEFT_SLEEF_FUNCTION(cosh, "u10", Real)
WEFT_SLEEF_FUNCTION(log1p, "u10", Real)
WEFT_SLEEF_FUNCTION(sinh, "u10", Real)

namespace {

/// From here on, 1 is lost beside the argument.
constexpr double huge = 0x1p100;

double preciseLog1p(double x) { return rarely(x > huge) ? sleef::log(x) : sleef::log1p(x); }

/// log 2x, as the logarithm of a mantissa and an exact product.
double logOfTwice(double x) {
  const auto [mantissa, exponent] = decompose(x);
  const auto &ln2 = Coefficients<double>::ln2;
  return select(isFinite(x), (exponent + 1) * ln2[0] + ((exponent + 1) * ln2[1] + sleef::log(mantissa)), x);
}

double preciseAsinh(double x) { return rarely(abs(x) > huge) ? copySign(logOfTwice(abs(x)), x) : sleef::asinh(x); }
double preciseAcosh(double x) { return rarely(x > huge) ? logOfTwice(x) : sleef::acosh(x); }

/// e^a / 2 for an a near overflow. The series has its leading terms summed without loss.
double halfExp(double a) {
  const auto &ln2 = Coefficients<double>::ln2;
  const auto count = Integer<double>::nearest(minimum(711.0, a), std::numbers::log2e);
  const double high = minimum(711.0, a) - count.value() * ln2[0], low = count.value() * -ln2[1], rest = high + low;
  const double sum = 1 + high;
  const double small = (1 - sum + high) + mulAdd(rest * rest, polynomial(rest, Coefficients<double>::expm1), low);
  return scale(sum + small, Integer<double>{count.shifted - 1});
}

double preciseSinh(double x) { return rarely(abs(x) > 709) ? copySign(halfExp(abs(x)), x) : sleef::sinh(x); }
double preciseCosh(double x) { return rarely(abs(x) > 709) ? halfExp(abs(x)) : sleef::cosh(x); }

/// Corrects for what the root and the quotient lost to rounding.
double preciseRsqrt(double x) {
  const double scaling = select(x < 1, 0x1p100, 0x1p-100), scaled = x * scaling * scaling;
  const double root = sqrt(scaled), quotient = 1 / root;
  const double error = fused(quotient, -root, 1) - fused(root, -root, scaled) * (quotient * quotient / 2);
  return select(isNan(error), quotient, mulAdd(quotient, error, quotient)) * scaling;
}

} // namespace

WEFT_EXPORT_DOUBLE(preciseAcosh, (Real x), (x))
WEFT_EXPORT_DOUBLE(preciseAsinh, (Real x), (x))
WEFT_EXPORT_DOUBLE(preciseCosh, (Real x), (x))
WEFT_EXPORT_DOUBLE(preciseLog1p, (Real x), (x))
WEFT_EXPORT_DOUBLE(preciseRsqrt, (Real x), (x))
WEFT_EXPORT_DOUBLE(preciseSinh, (Real x), (x))

} // namespace weft::lane
