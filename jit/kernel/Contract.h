#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Decides once which multiplications fuse with an addition, so that every variant and width gives the same bits.
///
///   %p = fmul contract float %a, %b
///   %s = fadd contract float %p, %c    =>    %s = call float @llvm.fma.f32(float %a, float %b, float %c)
///
/// Afterwards nothing has the `contract` flag, and no `llvm.fmuladd` is left.
void contractMultiplyAdd(llvm::Function &kernel, bool cpuCanFuse);

} // namespace weft::jit
