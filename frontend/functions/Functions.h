#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace weft::frontend {

/// Replaces each call of one of OpenCL C's built-in functions with kernel IR's instructions and builtins.
///
///   call i32 @_Z3minjj(i32 %a, i32 %b)    =>    call i32 @__spirv_ocl_u_min.i32(i32 %a, i32 %b)
///
/// Throws an Error for any other function that has no definition.
void translateFunctionCalls(llvm::Module &module);

} // namespace weft::frontend
