#pragma once

#include "abi/Declaration.h"
#include "abi/ModuleInfo.h"

#include <span>

namespace llvm {
class Argument;
class DataLayout;
class Function;
class Module;
class Type;
struct Align;
} // namespace llvm

namespace weft::ir {

/// Why something cannot be supported, or nothing if it can. The front end adds where in its input that is.
using Objection = std::optional<std::string>;

struct Kernel {
  abi::KernelInfo info;
  llvm::Function *function;
  std::optional<abi::KernelDeclaration> declaration = {}; ///< If it is written in OpenCL C.
};

abi::ValueType hostType(const llvm::Type *type);

/// The alignment of a parameter of that type in the argument block.
llvm::Align blockAlignment(const llvm::DataLayout &layout, llvm::Type *type);

Objection checkKernelName(std::string_view name);
Objection checkSubGroupSize(uint64_t size);

/// Gives `parameter` the next place in the argument block, and adds it to the kernel. The caller has described it if it
/// is a pointer to memory; a value, an image or a sampler is described here.
Objection addParameter(abi::KernelInfo &kernel, abi::Parameter parameter, const llvm::Argument &argument);

/// Makes the functions kernels, with the kernels' names, and measures the local variables that each can reach.
void publishKernels(llvm::Module &module, std::span<Kernel> kernels);

} // namespace weft::ir
