#pragma once

#include <cstdint>

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace weft::jit {

/// Marks the stores to buffers that the kernel never reads, and of which a launch of `items` work-items writes at least
/// `leastBytes`. Whole vectors of those go past the caches, which saves reading each line before it is overwritten.
/// Returns whether there are any; the group function then needs a fence at its end.
bool markStreamingStores(llvm::Function &kernel, uint64_t items, uint64_t leastBytes);

bool isStreamingStore(const llvm::Instruction &store);

} // namespace weft::jit
