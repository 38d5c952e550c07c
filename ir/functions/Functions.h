#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class CallInst;
} // namespace llvm

// OpenCL C's built-in functions, by their mangled names. clang calls them, and SPIR-V modules import those that their
// producer did not turn into instructions.

namespace weft::ir {

bool isOpenClFunction(llvm::StringRef symbol);

/// Replaces a call of such a function with kernel IR's instructions and builtins.
///
///   call i32 @_Z3minjj(i32 %a, i32 %b)    =>    call i32 @__spirv_ocl_u_min.i32(i32 %a, i32 %b)
///
/// Throws an Error if the function has no overload with the call's types.
void translateOpenClCall(llvm::CallInst &call, llvm::StringRef symbol);

} // namespace weft::ir
