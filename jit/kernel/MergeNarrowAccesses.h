#pragma once

#include "jit/Passes.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Merges neighbouring loads or stores of bytes and 16-bit values into one of 32 or 16 bits.
///
///   %r = load i8, ptr %p                 %pixel = load i32, ptr %p
///   %g = load i8, ptr %p + 1    ...  =>  %r = trunc %pixel;  %g = trunc (lshr %pixel, 8)  ...
///
/// Shifts within a lane are cheaper than shuffles between lanes, and only 32-bit values can be gathered.
void mergeNarrowAccesses(llvm::Function &kernel, Passes &passes);

} // namespace weft::jit
