#pragma once

#include "jit/Passes.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Unrolls the innermost loops whose trip count is a small constant, within a budget. A loop over a private array gets
/// a larger one, since the array can then live in registers. If the array is short, a bound on the trips will do, and
/// the loop around one whose trips change is unrolled first. Returns whether it unrolled any.
bool unrollShortLoops(llvm::Function &kernel, Passes &passes);

/// Unrolls the tiny loops that index a private variable or a struct argument, such as those over the dimensions of a
/// SYCL id. Otherwise the whole struct stays in memory, with any pointers in it. Returns whether it unrolled any.
bool unrollLoopsOverMembers(llvm::Function &kernel, Passes &passes);

/// Unrolls by `lanes` the loops in which each work-item walks along a row of its own.
///
///   for (j = 0; j < n; ++j) sum += a[id * n + j];
///
/// The unrolled loads are neighbours, so the vectorizer can load a square block and transpose it, instead of gathering.
/// For one work-item at a time, they can be packed like the components of a vector.
bool unrollRowLoops(llvm::Function &region, Passes &passes, unsigned lanes);

} // namespace weft::jit
