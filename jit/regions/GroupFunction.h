#pragma once

#include "jit/Code.h"
#include "jit/Variant.h"
#include "jit/regions/Regions.h"
#include "jit/vectorizer/Plan.h"

#include <span>

namespace weft::jit {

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
                                 const Scratch &scratch, const Regions &regions, std::span<const Plan> plans,
                                 bool linear);

} // namespace weft::jit
