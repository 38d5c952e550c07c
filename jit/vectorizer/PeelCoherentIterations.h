#pragma once

#include "jit/Passes.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Gives each innermost loop that lanes leave at a bound on a linear value a copy for the iterations in which all stay.
///
///   do body; while (i < n);    =>    do body; while (surely for all lanes (i < n));
///                                    while (i < n) body;
///
/// In the copy nothing is masked, and the test is scalar. The original is left with the few ragged iterations.
void peelCoherentIterations(llvm::Function &region, Passes &passes);

} // namespace weft::jit
