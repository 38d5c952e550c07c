#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// For CPUs without mask registers, makes each vector of bools that lives across blocks, or that is made from others,
/// one of 32-bit integers.
///
///   %m = phi <8 x i1> ...    =>    %wide = phi <8 x i32> ...;  %m = icmp slt %wide, 0
///
/// Long vectors that mostly come from small integers get smaller elements, and those from doubles larger ones.
///
/// The code generator would keep it as 16-bit elements, and pack and unpack it at every use. Runs after LLVM's
/// optimizations, which would undo it.
void widenMasks(llvm::Function &function);

} // namespace weft::jit
