#pragma once

#include "abi/ModuleInfo.h"
#include "jit/Code.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Looks at a kernel that is inlined and lowered, but not yet specialized. `info` includes the members.
KernelTraits findTraits(llvm::Function &kernel, const abi::KernelInfo &info, std::vector<Member> members);

} // namespace weft::jit
