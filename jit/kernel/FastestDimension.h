#pragma once

#include "jit/Passes.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Finds the dimension of the range along which the kernel walks through memory, and swaps it with dimension 0, which
/// is the one that vectors lie along. Returns it, and launches have to swap it likewise.
///
///   a[get_global_id(0) * n + get_global_id(1)]    =>    a[get_global_id(1) * n + get_global_id(0)]
///
/// For a kernel that can't see its groups, since a swap changes the order of the work-items in them.
unsigned swapFastestDimension(llvm::Function &kernel, Passes &passes);

} // namespace weft::jit
