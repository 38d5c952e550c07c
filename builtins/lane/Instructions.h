#pragma once

// The lane functions: what one lane sees of SLEEF, and of instructions that LLVM has no portable name for.

#define WEFT_LANE_FUNCTION(name, operation, ...)                                                                       \
  namespace f32 {                                                                                                      \
  using Real = float;                                                                                                  \
  [[gnu::const]] Real name(__VA_ARGS__) noexcept __asm__("weft.lane." operation ".f32");                               \
  }                                                                                                                    \
  namespace f64 {                                                                                                      \
  using Real = double;                                                                                                 \
  [[gnu::const]] Real name(__VA_ARGS__) noexcept __asm__("weft.lane." operation ".f64");                               \
  }                                                                                                                    \
  using f32::name;                                                                                                     \
  using f64::name

namespace weft::lane::instruction {

// 1 / x and 1 / sqrt(x), good to 14 bits. Before AVX-512 they have 11, exist only for float, and take subnormal numbers
// as zero.
WEFT_LANE_FUNCTION(reciprocalEstimate, "reciprocalEstimate", Real);
WEFT_LANE_FUNCTION(reciprocalRootEstimate, "reciprocalRootEstimate", Real);

// The rest need AVX-512.

/// x * 2^floor(n), rounded once.
WEFT_LANE_FUNCTION(scaleByPowerOfTwo, "scaleByPowerOfTwo", Real x, Real n);
/// floor(log2 |x|)
WEFT_LANE_FUNCTION(binaryExponent, "binaryExponent", Real);
/// x scaled into [0.75, 1.5). 1 for zeros and positive infinity, NaN for what is less than zero.
WEFT_LANE_FUNCTION(mantissaAroundOne, "mantissaAroundOne", Real);

} // namespace weft::lane::instruction

/// Declares `sleef::<name>`. Its accuracy is "u10" for 1.0 ULP, and so on.
#define WEFT_SLEEF_FUNCTION(name, accuracy, ...)                                                                       \
  namespace sleef {                                                                                                    \
  WEFT_LANE_FUNCTION(name, "sleef." #name "." accuracy, __VA_ARGS__);                                                  \
  }
