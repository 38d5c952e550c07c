#pragma once

#include "ir/FrontEnd.h"
#include "support/ProgramInput.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace weft::frontend {

/// Compiles translation units of OpenCL C, for ir::link. Each source learns which files it includes.
///
/// Throws an Error: InvalidArgument for a bad option, or InvalidModule with clang's diagnostics. Only what a kernel can
/// reach needs to be defined.
std::unique_ptr<ir::FrontEnd> open(ir::Translation &translation, std::span<ModuleInput *const> sources);

/// The same as far as one unit can go alone. Returns the warnings.
std::string check(llvm::LLVMContext &context, ModuleInput &source);

} // namespace weft::frontend
