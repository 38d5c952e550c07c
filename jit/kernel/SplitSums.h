#pragma once

#include "abi/CpuLevel.h"
#include "jit/Passes.h"

namespace weft::jit {

/// Runs a loop several times, each for a few of its sums, if it has more of them than there are registers.
///
///   for k: s[0..15] += a[k][i] * b[k][j]    =>    for k: s[0..7] += ...;  for k: s[8..15] += ...
///
/// A matrix product that is blocked for a GPU's registers has such a loop. Each sum keeps its order. The loop must have
/// no effects, and the sums may share little but loads, which each copy makes again.
void splitSums(llvm::Function &kernel, Passes &passes, abi::CpuLevel cpu);

} // namespace weft::jit
