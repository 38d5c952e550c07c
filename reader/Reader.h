#pragma once

#include "abi/ModuleInfo.h"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace weft::reader {

/// The bits of specialization constants, by id.
using SpecializationValues = std::map<uint32_t, uint64_t>;

struct Translation {
  std::unique_ptr<llvm::Module> module; ///< Kernel IR, verified. docs/kernel-ir.md describes it.
  abi::ModuleInfo info;
};

/// Translates SPIR-V modules and links them into one. Each is a binary of either byte order, or assembly text.
///
/// Throws an Error for a module that is damaged, that uses something unsupported, that recurses, or that leaves an
/// import unresolved. Only what a kernel can reach counts as used.
Translation read(llvm::LLVMContext &context, std::span<const std::string_view> modules,
                 const SpecializationValues &values = {});

/// The module as assembly text, with raw words for instructions that SPIRV-Tools doesn't know.
std::string disassemble(std::string_view module);

} // namespace weft::reader
