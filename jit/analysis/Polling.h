#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Whether a loop goes on or ends by what an atomic or volatile access finds in memory. Such a loop may be waiting
/// for another work-item, which in lockstep would never get its turn. A branch on such a value whose sides meet again
/// within the loop, like `if (atomic_inc(count) < capacity)`, counts only through what it changes.
bool pollsMemory(const llvm::Function &function);

} // namespace weft::jit
