#pragma once

// The lane functions: what one lane sees of SLEEF, and of instructions that LLVM has no portable name for.

#define WEFT_LANE_FUNCTION(name, operation, ...)                                                                       \
  namespace f32 {                                                                                                      \
  using Real = float;                                                                                                  \
  [[gnu::const]] Real name(__VA_ARGS__) __asm__("weft.lane." operation ".f32");                                        \
  }                                                                                                                    \
  namespace f64 {                                                                                                      \
  using Real = double;                                                                                                 \
  [[gnu::const]] Real name(__VA_ARGS__) __asm__("weft.lane." operation ".f64");                                        \
  }                                                                                                                    \
  using f32::name;                                                                                                     \
  using f64::name

namespace weft::lane {

WEFT_LANE_FUNCTION(exp, "sleef.exp.u10", Real);
WEFT_LANE_FUNCTION(log, "sleef.log.u10", Real);
WEFT_LANE_FUNCTION(erfc, "sleef.erfc.u15", Real);
WEFT_LANE_FUNCTION(pow, "sleef.pow.u10", Real, Real);

} // namespace weft::lane
