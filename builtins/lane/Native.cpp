// Faster functions of float that are good to about 1e-5: `native_*`, and what fast-math flags allow.

#include "builtins/lane/Exponential.h"
#include "builtins/lane/Export.h"
#include "builtins/lane/Logarithm.h"
#include "builtins/lane/Power.h"

namespace weft::lane {
namespace {

using Polynomials = Coefficients<float>;
constexpr float ln2 = std::numbers::ln2_v<float>, log2Of10 = std::numbers::ln10 / std::numbers::ln2;

float nativeExp2(float x) { return exp2With(x, Polynomials::nativeExp2); }
float nativeExp(float x) { return nativeExp2(x * std::numbers::log2e_v<float>); }
float nativeExp10(float x) { return nativeExp2(x * log2Of10); }

float nativeLog2(float x) {
  const auto [mantissa, exponent] = decompose(x);
  return mulAdd(mantissa - 1, polynomial(mantissa - 1, Polynomials::nativeLog2), exponent);
}

float nativeLog(float x) { return nativeLog2(x) * ln2; }
float nativeLog10(float x) { return nativeLog2(x) * (1 / log2Of10); }

float nativePowr(float x, float y) { return nativeExp2(y * log2(x)); }
float nativePow(float x, float y) { return completePow(nativePowr(abs(x), y), x, y); }

/// sin(x + lead * pi). The rest lies within a right angle of zero, and an odd count of half turns flips the sign.
float nativeSine(float x, float lead) {
  const auto count = Integer<float>::nearest(mulAdd(x, std::numbers::inv_pi_v<float>, lead));
  float rest = x;
  for (const float part : Polynomials::nativePi) rest = mulAdd(count.value() - lead, -part, rest);
  return clamp(oddSeries(flipSign(rest, count.bits() << signPosition<float>), Polynomials::nativeSin), -1, 1);
}

float nativeSin(float x) { return nativeSine(x, 0); }
float nativeCos(float x) { return nativeSine(x, 0.5); }

float nativeTan(float x) {
  const auto count = Integer<float>::nearest(x, 2 * std::numbers::inv_pi_v<float>);
  float rest = x;
  for (const float part : Polynomials::nativePi) rest = mulAdd(count.value(), -part / 2, rest);
  const float tangent = oddSeries(rest, Polynomials::nativeTan);
  return select(count.bits() & 1, -1 / tangent, tangent);
}

/// The estimates of AVX-512 are good to 6e-5. Those before them get a Newton step, and take a subnormal x as zero. For
/// zero and infinity the estimate is right and the step's factor is NaN, and any positive one will do instead.
float nativeRsqrt(float x) {
  const float estimate = instruction::reciprocalRootEstimate(x);
  // Bounded and halved as an integer, for which more units are free. The NaN that an instruction makes is negative.
  const auto doubled = static_cast<int32_t>(bitsOf(mulAdd(x * estimate, -estimate, 3)));
  return hasAvx512 ? estimate
                   : estimate * fromBits<float>(maximum<int32_t>(doubled, bitsOf(1.0F)) - (1 << fractionBits<float>));
}

/// Where the estimate is zero or infinite, the step's factor is at least 2 or not a number, and its bit for 2 is set.
float nativeRecip(float x) {
  const float estimate = instruction::reciprocalEstimate(x), factor = mulAdd(x, -estimate, 2);
  if constexpr (hasAvx512) return estimate;
  if (!hasFma || (bitsOf(factor) & bitsOf(2.0F))) [[unlikely]]
    return 1 / x;
  return estimate * factor;
}

} // namespace

WEFT_EXPORT_FLOAT(nativeExp, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeExp2, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeExp10, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeLog, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeLog2, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeLog10, (Real x), (x))
WEFT_EXPORT_FLOAT(nativePow, (Real x, Real y), (x, y))
WEFT_EXPORT_FLOAT(nativePowr, (Real x, Real y), (x, y))
WEFT_EXPORT_FLOAT(nativeRecip, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeRsqrt, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeSin, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeCos, (Real x), (x))
WEFT_EXPORT_FLOAT(nativeTan, (Real x), (x))

} // namespace weft::lane
