#pragma once

#include "abi/ModuleInfo.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::reader {

class Linker;

/// An entry point.
struct Kernel {
  abi::KernelInfo info;
  llvm::Function *function; ///< An ordinary function until exposeKernels.
};

/// Describes the entry points of all units, and asks the linker for their functions.
std::vector<Kernel> findKernels(Linker &linker);

/// Gives each kernel, once all functions are defined, an external function that nothing calls, and measures its local
/// variables.
void exposeKernels(Linker &linker, std::vector<Kernel> &kernels);

} // namespace weft::reader
