#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Moves a store to a short private array onto the edges into its block, if its index says which of them was taken.
///
///   %i = phi [0, %left], [1, %right]          on the way from %left:   a[0] = x
///   a[%i] = x                           =>    on the way from %right:  a[1] = x
///
/// An unrolled insertion ends like this. Nothing before the store in its block may touch memory, so the order of
/// accesses stays. Returns whether it moved any.
bool moveStoresOntoEdges(llvm::Function &kernel);

} // namespace weft::jit
