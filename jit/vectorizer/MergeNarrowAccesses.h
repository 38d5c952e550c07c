#pragma once

#include "abi/CpuLevel.h"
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
/// Shifts within a lane are cheaper than shuffles between lanes, and only 32-bit values can be gathered. Accesses stay
/// as they are where the merged ones of neighbouring work-items would overlap, and where they do better as `Records`.
void mergeNarrowAccesses(llvm::Function &region, Passes &passes, abi::CpuLevel cpu);

} // namespace weft::jit
