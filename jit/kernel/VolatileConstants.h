#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Drops `volatile` from private integers that are only initialized and read.
///
///   volatile int id = get_local_id(0);    =>    int id = get_local_id(0);
///
/// Kernels for GPUs do this to steer register allocation, and it hides the shape of every address that follows. Nothing
/// else can reach such a variable. Floats stay volatile, since programs stop contraction that way, and so do the
/// counters of loops that only pass time.
void revealVolatileConstants(llvm::Function &kernel);

} // namespace weft::jit
