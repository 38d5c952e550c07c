#pragma once

#include "abi/Check.h"

namespace llvm {
class Function;
}

namespace weft::jit {

/// Makes the kernel tell the host of its fences, and of each call that a whole group or sub-group must reach.
///
///   call void @__spirv_ControlBarrier(...)    =>    call void @weft.check.arrive(..., site, scopes, semantics)
///                                                   call void @__spirv_ControlBarrier(...)
///                                                   call void @weft.check.leave(...)
///
/// Runs before group builtins are lowered, which forgets what memory a barrier is for.
void watchBarriers(llvm::Function &kernel, abi::CheckTable &table);

} // namespace weft::jit
