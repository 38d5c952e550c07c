#pragma once

#include "jit/Passes.h"

namespace weft::jit {

/// Keeps a short private array in registers although work-items index it differently, as an insertion sort does.
///
///   a[i] = x    =>    a0 = i == 0 ? x : a0;  a1 = i == 1 ? x : a1;  ...
///
/// A blend for each element is cheaper than a scatter. Leaves a variable for each element, and says if it changed
/// anything.
bool splitShortArrays(llvm::Function &kernel, Passes &passes);

} // namespace weft::jit
