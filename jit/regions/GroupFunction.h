#pragma once

#include "jit/Code.h"
#include "jit/Variant.h"
#include "jit/regions/MergeAtomics.h"
#include "jit/regions/Regions.h"
#include "jit/vectorizer/Plan.h"

#include <span>

namespace weft::jit {

/// A kernel that is cut into regions, with all that has been settled about it.
struct SplitKernel {
  Regions regions;
  Scratch scratch;
  std::vector<Tally> tallies;
  bool linear = false;  ///< Tiles are runs of the linear id.
  bool streams = false; ///< Some stores go past the caches.
};

struct GroupFunction {
  llvm::Function *function;
  ScratchLayout scratch;
};

/// Makes the kernel's abi::Entry, which takes the kernel's name.
///
///   for each group:
///     region = 0
///     while region is not the end:
///       run it for all work-items, as its plan says
///       region = the one that they arrived at
///
/// `plans` has one for each region.
GroupFunction buildGroupFunction(llvm::Function &kernel, const abi::KernelInfo &info, const Variant &variant,
                                 const SplitKernel &split, std::span<const Plan> plans, Passes &passes);

} // namespace weft::jit
