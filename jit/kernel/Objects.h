#pragma once

#include "abi/ModuleInfo.h"

#include <vector>

namespace llvm {
class Function;
class GlobalVariable;
class Value;
} // namespace llvm

namespace weft::jit {

/// The variables in local memory that the kernel uses.
std::vector<llvm::GlobalVariable *> localVariablesOf(const llvm::Function &kernel);

/// Whether the value is the address of a struct in the argument block, as copyWrittenArguments leaves it.
bool isStructArgument(const llvm::Value &value);

/// Tells LLVM which accesses can't overlap: those to different local and private variables and local arguments, and
/// with `disjointBuffers` those to different buffers.
///
/// It puts alias scopes on the accesses, since `noalias` on an argument would let them cross a barrier. The scopes
/// also outlive the variables, which later become offsets into one block.
///
/// Returns whether it could tell the object of every access, so that a buffer is reached only through its argument.
bool markDisjointAccesses(llvm::Function &kernel, const abi::KernelInfo &info, bool disjointBuffers);

} // namespace weft::jit
