#pragma once

#include "abi/ModuleInfo.h"
#include "jit/Code.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Looks at a kernel that is inlined and lowered, but not yet specialized. `info` includes the members.
KernelTraits findTraits(llvm::Function &kernel, const abi::KernelInfo &info, std::vector<Member> members);

/// Whether a loop goes on or ends by what an atomic or volatile access finds in memory. Such a loop may be waiting
/// for another work-item, which in lockstep would never get its turn. A branch on such a value whose sides meet again
/// within the loop, like `if (atomic_inc(count) < capacity)`, counts only through what it changes.
bool pollsMemory(const llvm::Function &function);

} // namespace weft::jit
