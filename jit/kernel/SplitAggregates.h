#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Rewrites what LLVM's scalarizer leaves, so that every value that differs between work-items can be a scalar.
///
///   bitcast between a vector and a scalar      =>    shifts of the components
///   load, store, phi or select of a struct     =>    one for each member
///   llvm.vector.reduce.* of integers           =>    a chain of operations
void splitAggregates(llvm::Function &kernel);

} // namespace weft::jit
