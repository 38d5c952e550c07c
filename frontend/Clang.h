#pragma once

#include "support/ProgramInput.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace weft::frontend {

/// Compiles one translation unit to IR for `spir64`, on which no pass has run, and sets `source.included`.
/// Diagnostics are added to `log`, which becomes the message of an Error if one of them is an error.
///
/// Everything stays in memory: clang installs signal handlers as soon as it opens a file for output.
std::unique_ptr<llvm::Module> runClang(llvm::LLVMContext &context, ModuleInput &source, std::string &log);

} // namespace weft::frontend
