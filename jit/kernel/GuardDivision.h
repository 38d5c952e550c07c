#pragma once

namespace llvm {
class Function;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace weft::jit {

/// Makes integer division safe to execute in any lane, active or not.
///
///   %q = sdiv i32 %a, %b    =>    %safe = select (%b == 0 || (%a == MIN && %b == -1)), 1, %b
///                                 %q = sdiv i32 %a, %safe
///
/// OpenCL leaves these results undefined but forbids a trap. Runs before any LLVM pass,
/// which would otherwise assume that the divisor is not zero.
void guardDivision(llvm::Function &function);

/// The divisor with which the division or remainder `opcode` cannot trap. Takes scalars or vectors.
llvm::Value *safeDivisor(llvm::IRBuilderBase &builder, unsigned opcode, llvm::Value *dividend, llvm::Value *divisor);

} // namespace weft::jit
