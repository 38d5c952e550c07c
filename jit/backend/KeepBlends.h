#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Stops the code generator from making a masked store of a blend with what memory held.
///
///   %old = load %p;  %new = select %mask, %value, %old;  store %new, %p    =>    ...;  store volatile %new, %p
///
/// Before AVX-512 a masked store takes up to 40 micro-operations, and a load that follows has to wait for it to reach
/// the cache. Runs last, since other passes leave a volatile store alone too.
void keepBlends(llvm::Function &function);

} // namespace weft::jit
