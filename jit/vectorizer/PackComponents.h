#pragma once

#include "jit/Passes.h"

namespace weft::jit {

/// Whether the kernel computes with vector types of 16 bytes or more. Comes before they are split into components.
bool computesWithVectors(const llvm::Function &kernel);

/// A copy of a region for one work-item at a time, in which components that are treated alike are vectors again.
///
///   %x = fadd float %ax, %bx;  %y = fadd float %ay, %by;  ...    =>    %sum = fadd <4 x float> %a, %b
///
/// That beats a tile where work-items leave a loop one by one, or each has a whole vector's worth to load. Each
/// component keeps its operations and their order. Null if nothing was packed, and otherwise in canonical form.
llvm::Function *packComponents(llvm::Function &region, Passes &passes);

} // namespace weft::jit
