#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// For AVX-512, makes one instruction of any longer bitwise expression in three vectors.
///
///   (%x & %y) | (%z & (%x ^ %y))    =>    vpternlog %x, %y, %z, 0xe8
///
/// The code generator finds only pairs of operations, and hash functions are full of longer ones. Runs after LLVM's
/// optimizations, which can't see through the result.
void fuseTernaryLogic(llvm::Function &function);

} // namespace weft::jit
