#pragma once

#include "ir/Translation.h"
#include "support/ProgramInput.h"

#include <span>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace weft::frontend {

/// Compiles translation units of OpenCL C and links them into one module. Each source learns which files it includes.
///
/// Throws an Error: InvalidArgument for a bad option, InvalidModule with clang's diagnostics, or Unsupported for
/// recursion or a missing definition. Only what a kernel can reach needs to be defined.
ir::Translation translate(llvm::LLVMContext &context, std::span<ModuleInput> sources);

/// The same as far as one unit can go alone. Returns the warnings.
std::string check(llvm::LLVMContext &context, ModuleInput &source);

} // namespace weft::frontend
