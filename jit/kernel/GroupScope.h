#pragma once

#include "jit/Passes.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Lets each work-item work out for itself what one of them would work out for all and hand over in local memory.
///
///   if (get_local_id(0) == 0) step = step / 2;
///   barrier(CLK_LOCAL_MEM_FENCE);                 =>    step = step / 2;    // now private
///
/// SYCL's hierarchical kernels keep all their group-scope state like this, down to the lambdas' captured pointers. As
/// values, those are uniform, are no longer loaded from memory, and need no barriers: any that has nothing left to
/// order is dropped.
///
/// A variable qualifies if the whole group comes past each of its stores together, and if what is stored follows from
/// arguments, the group's own state and other such variables. Each private copy then always holds what the variable
/// would if the group ran in lockstep. A private address counts as the same for all: no work-item may use another's,
/// and on a GPU each finds its own copy there. Returns whether any variable qualified.
bool privatizeGroupScope(llvm::Function &kernel, Passes &passes);

} // namespace weft::jit
