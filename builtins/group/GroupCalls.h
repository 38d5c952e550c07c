#pragma once

#include "abi/CpuLevel.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace weft::builtins {

/// What `checkCalls` does, for the builtins that `lowerGroupCalls` lowers.
void checkGroupCalls(const llvm::Module &module);

/// Lowers built-in variables, barriers, and work-group and sub-group operations onto the primitives.
///
///   %id = call i64 @__spirv_BuiltInGlobalInvocationId(i32 0)    =>    %id = call i64 @weft.global.id(i32 0)
///
/// Runs after inlining, when scopes and dimensions are nearly always constants. One that is not becomes a branch.
void lowerGroupCalls(llvm::Function &kernel, abi::CpuLevel cpu, unsigned subGroupSize);

} // namespace weft::builtins
