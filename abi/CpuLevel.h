#pragma once

namespace weft::abi {

/// The instruction sets that code is made for. Each includes those before it.
enum class CpuLevel {
  Sse42,  ///< 128-bit vectors, no fused multiply-add.
  Avx2,   ///< 256-bit vectors, with FMA and F16C.
  Avx512, ///< 512-bit vectors and mask registers: F, VL, BW and DQ.
};

constexpr unsigned vectorBits(CpuLevel level) { return 128U << static_cast<unsigned>(level); }
constexpr bool hasFusedMultiplyAdd(CpuLevel level) { return level != CpuLevel::Sse42; }

} // namespace weft::abi
