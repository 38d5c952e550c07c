#pragma once

// A grid-stride loop lets a range of any size cover `n` elements:
//
//   for (i = get_global_id(0); i < n; i += get_global_size(0))
//
// Most launches have a work-item for each element, and then it is only an `if`. DPC++ wraps such a loop around every
// kernel whose range it has rounded up.

#include "jit/Code.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// The bounds of the kernel's grid-stride loops, where those are parameters.
std::vector<GridBound> findGridBounds(llvm::Function &kernel);

/// Lets constant propagation see that those loops never take a second turn, given Variant::coversGridBounds.
///
///   %i + %size < %n    =>    %i >= 2^30 && %i + %size < %n
///
/// With %n <= %size <= 2^30 the two are the same for any %i, since only a negative or huge one can make the sum less
/// than %n. The first test fails for an id, so the loop is never entered with anything else.
void limitGridLoops(llvm::Function &kernel);

} // namespace weft::jit
