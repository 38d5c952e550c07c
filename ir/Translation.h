#pragma once

#include "abi/Declaration.h"
#include "abi/ModuleInfo.h"

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace weft::ir {

/// On a program-scope variable that the host may read and write: the name that it uses.
inline constexpr const char *hostNameAttribute = "weft-host-name";

/// What the front ends make of a program.
struct Translation {
  std::unique_ptr<llvm::Module> module; ///< Kernel IR, verified. docs/kernel-ir.md describes it.
  abi::ModuleInfo info;
  std::vector<std::optional<abi::KernelDeclaration>> declarations; ///< By kernel, for those in OpenCL C.
  std::string log;                                                 ///< Warnings.
};

} // namespace weft::ir
