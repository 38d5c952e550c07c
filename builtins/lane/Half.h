#pragma once

#include "builtins/lane/Real.h"

namespace weft::lane {

// Before AVX2 no instruction converts halves, and LLVM would call a function for each lane.

/// How far a half's exponent and fraction lie below a float's, and the difference of their biases, in place.
inline constexpr int halfShift = 13;
inline constexpr uint32_t halfBiasDifference = (127 - 15) << 23;
inline constexpr float smallestNormalHalf = 0x1p-14;

inline float fromHalf(uint16_t half) {
  if constexpr (cpu != abi::CpuLevel::Sse42) return __builtin_bit_cast(_Float16, half);
  const uint32_t magnitude = half & 0x7fffU, rebiased = (magnitude << halfShift) + halfBiasDifference;
  const float wide = fromBits<float>(select(magnitude >= 0x7c00, rebiased + halfBiasDifference, rebiased));
  return flipSign(select(magnitude < 0x400, float(int(magnitude)) * 0x1p-24F, wide), uint32_t(half) << 16);
}

/// Rounds to nearest even.
inline uint16_t toHalf(float x) {
  if constexpr (cpu != abi::CpuLevel::Sse42) return __builtin_bit_cast(uint16_t, static_cast<_Float16>(x));
  const uint32_t limited = bitsOf(minimum(0x1p16F, abs(x))), lastKeptBit = limited >> halfShift & 1;
  const uint32_t normal = (limited - halfBiasDifference + 0xfff + lastKeptBit) >> halfShift;
  const uint32_t subnormal = Integer<float>::nearest(abs(x), 0x1p24F).bits() & 0x7ff;
  const uint32_t magnitude = select(isNan(x), 0x7e00U, select(abs(x) < smallestNormalHalf, subnormal, normal));
  return magnitude | (bitsOf(x) >> 16 & 0x8000);
}

} // namespace weft::lane
