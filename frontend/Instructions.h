#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::frontend {

/// Takes from clang's instructions the promises that kernel IR doesn't make.
///
///   load <4 x float>, ptr %p, align 16      =>    load <4 x float>, ptr %p, align 4
///   %i = fptosi float %x to i32             =>    %i = freeze (fptosi float %x to i32)
///   call spir_func @f(ptr noalias %p)       =>    call @f(ptr %p)
void conformInstructions(llvm::Function &function);

} // namespace weft::frontend
