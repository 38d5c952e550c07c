#pragma once

#include "abi/CpuLevel.h"

namespace llvm {
class Module;
}

namespace weft::builtins {

/// Turns the instructions that LLVM would compute by a call for each lane into calls of the builtins that mean the
/// same.
///
///   %r = frem float %x, %y             =>    %r = call float @__spirv_FRem.slow(float %x, float %y)
///   %h = fptrunc double %x to half     =>    %h = call half @__spirv_FConvert.slow(double %x)
void replaceSlowInstructions(llvm::Module &module, abi::CpuLevel cpu);

} // namespace weft::builtins
