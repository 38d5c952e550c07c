#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Undoes the forms in which LLVM's optimizer, or a producer's, hides that an index is linear.
///
///   ashr ((%x << 32) + (7 << 32)), 32    =>    sext (trunc %x to i32 + 7)
///   and i64 %x, 0xffffffff               =>    zext (trunc %x to i32)
///   phi i64 of which only 32 bits count  =>    phi i32
///   usub.sat %x, %c                      =>    sub (umax %x, %c), %c
///   abs %x                               =>    select (%x < 0), -%x, %x
///
/// Arithmetic that feeds a truncation is narrowed too, so a vector holds twice as many indices.
void exposeLines(llvm::Function &kernel);

} // namespace weft::jit
