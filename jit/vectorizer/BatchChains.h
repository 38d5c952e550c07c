#pragma once

#include "abi/CpuLevel.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Where many chains of arithmetic go side by side, runs a few of them to their end before the next ones start.
///
///   a1 b1 c1 d1  a2 b2 c2 d2    =>    a1 b1 a2 b2  c1 d1 c2 d2
///
/// The components of a `float16` are such chains. Four keep the vector units busy, and all would not fit in registers.
/// Before AVX-512, a batch has only two chains of doubles.
void batchChains(llvm::Function &region, abi::CpuLevel cpu);

} // namespace weft::jit
