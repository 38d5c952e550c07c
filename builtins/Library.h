#pragma once

#include "abi/CpuLevel.h"

#include <string_view>

namespace llvm {
class Module;
}

namespace weft::builtins {

/// Throws an Error that names the first `__spirv_*` function that `module` calls and that nothing implements, or
/// calls with operands of the wrong types.
void checkCalls(const llvm::Module &module);

/// Replaces the `__spirv_*` calls that concern one work-item alone (math, conversions, atomics, images, printf) with
/// instructions and with calls of library functions, which it links in for the caller to inline. Replaces
/// `target("spirv.*")` types with what the argument block holds for them.
///
///   %y = call float @__spirv_ocl_exp.f32(float %x)    =>    %y = call float @weft.exp.f32(float %x)
///
/// Leaves work-item state, barriers and group operations alone. A function with an opaque type in its signature is
/// replaced by a new one of the same name.
void lowerLibraryCalls(llvm::Module &module, abi::CpuLevel cpu);

/// The attribute of a lane function: a declaration that takes and returns scalars, has no effects, and is safe for
/// any operands. Library code reaches SLEEF and special instructions through them. The vectorizer widens a call by
/// calling `<name>.v<lanes>`, with the same attributes and with every operand and the result a vector.
inline constexpr std::string_view laneFunctionAttribute = "weft-lanewise";

/// Replaces the calls of lane functions, scalar or of any power-of-two width, with code for `cpu`.
void lowerLaneFunctions(llvm::Module &module, abi::CpuLevel cpu);

/// The address of a function that generated code may call, or null: SLEEF's, the host side of printf, and those that
/// LLVM's code generator calls by itself, such as `memcpy`.
void *findHostFunction(std::string_view name);

} // namespace weft::builtins
