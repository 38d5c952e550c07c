#pragma once

#include "abi/CpuLevel.h"

namespace llvm {
class Module;
}

namespace weft::builtins {

/// Turns the conversions of halves for which `cpu` has no instruction into calls of the builtin that means the same.
///
///   %h = fptrunc double %x to half    =>    %h = call half @__spirv_FConvert.slow(double %x)
///
/// LLVM would call a function for each lane, where the builtin becomes vector arithmetic.
void replaceSlowConversions(llvm::Module &module, abi::CpuLevel cpu);

} // namespace weft::builtins
