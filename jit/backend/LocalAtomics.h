#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Replaces atomic operations that only one thread can see with a load, the operation and a store.
void lowerLocalAtomics(llvm::Function &function);

} // namespace weft::jit
