#pragma once

#include "abi/CpuLevel.h"

#include <string_view>

namespace llvm {
class Module;
}

namespace weft::builtins {

/// All of lane/, as compiled for `cpu`.
std::string_view embeddedBitcode(abi::CpuLevel cpu);

/// Gives the `weft.*` declarations of `module` their definitions from lane/, as compiled for `cpu`, with internal
/// linkage, and marks lane functions as such. Reads only the definitions that are needed.
void linkBitcode(llvm::Module &module, abi::CpuLevel cpu);

} // namespace weft::builtins
