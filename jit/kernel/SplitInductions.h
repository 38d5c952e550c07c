#pragma once

#include "jit/Passes.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Splits an induction variable that starts differently for each work-item, but steps alike for all.
///
///   %i = phi [%id, %entry], [%next, %loop]          %offset = phi [0, %entry], [%offset.next, %loop]
///   %next = add %i, %step                     =>    %i = add %id, %offset
///                                                   %offset.next = add %offset, %step
///
/// What the loop carries is then uniform. The rest keeps its shape, and can be recomputed after a barrier.
void splitInductions(llvm::Function &kernel, Passes &passes);

} // namespace weft::jit
