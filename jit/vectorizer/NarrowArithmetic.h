#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Does arithmetic on bytes in 16 bits instead of 32, as far as the values are sure to fit.
///
///   add i32 (zext i8 %a), (zext i8 %b)    =>    zext (add i16 (zext i8 %a), (zext i8 %b))
///
/// C promotes every byte to `int`, and a vector holds twice as many shorts.
void narrowArithmetic(llvm::Function &region);

} // namespace weft::jit
