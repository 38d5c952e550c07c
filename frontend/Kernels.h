#pragma once

#include "abi/Declaration.h"
#include "ir/Kernels.h"

namespace weft::frontend {

// Both read the metadata of `original`, a kernel of clang's module.

/// `function` is the same kernel in kernel IR.
abi::KernelInfo describeKernel(const llvm::Function &original, const llvm::Function &function);

abi::KernelDeclaration declarationOf(const llvm::Function &original);

} // namespace weft::frontend
