#pragma once

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace llvm {
class Function;
class GlobalValue;
class Module;
} // namespace llvm

namespace weft::frontend {

struct ExtractedKernel {
  const llvm::Function *original; ///< It has lost its body, but keeps clang's metadata.
  llvm::Function *function;
};

/// Moves the kernels of clang's module, and all that they reach, into `output`, where every pointer is in address
/// space 0. Definitions get kernel IR's names and attributes. Functions that are only declared keep their names.
///
///   @k.tile = addrspace(3) global ...            @variable.k.tile = addrspace(3) global ...
///   load float, ptr addrspace(3) @k.tile   =>    load float, ptr addrspacecast (@variable.k.tile)
///
/// Casts between address spaces are left as casts from `ptr` to `ptr`, for conformInstructions to remove.
std::vector<ExtractedKernel> extractKernels(llvm::Module &program, llvm::Module &output);

/// What the source calls a function or a variable of clang's module.
llvm::StringRef sourceName(const llvm::GlobalValue &value);

} // namespace weft::frontend
