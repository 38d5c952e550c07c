#pragma once

#include "abi/Declaration.h"
#include "abi/ModuleInfo.h"

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace weft::ir {

/// What a front end makes of a program.
struct Translation {
  std::unique_ptr<llvm::Module> module; ///< Kernel IR, verified. docs/kernel-ir.md describes it.
  abi::ModuleInfo info;
  std::vector<abi::KernelDeclaration> declarations; ///< One for each kernel, or none at all.
  std::string log;                                  ///< Warnings.
};

} // namespace weft::ir
