#pragma once

#include "abi/Check.h"
#include "abi/ModuleInfo.h"

namespace llvm {
class Function;
}

namespace weft::jit {

/// Makes the kernel ask the host before each access that could be wrong, and use the address that it gets back.
///
///   %x = load float, ptr %p    =>    %safe = call ptr @weft.check.access(..., site, variable, ptr %origin, ptr %p, 4)
///                                    %x = load float, ptr %safe
///
/// The kernel's control flow stays as it is. Runs once group builtins are lowered, since some of them touch memory.
void watchAccesses(llvm::Function &kernel, const abi::KernelInfo &info, abi::CheckTable &table);

} // namespace weft::jit
