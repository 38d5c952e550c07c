#pragma once

#include "ir/FrontEnd.h"

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace weft::reader {

/// The bits of specialization constants, by id.
using SpecializationValues = std::map<uint32_t, uint64_t>;

/// Decodes SPIR-V modules, for ir::link. Each is a binary of either byte order, or assembly text.
/// `values` is empty, or has those of each module.
std::unique_ptr<ir::FrontEnd> open(ir::Translation &translation, std::span<const std::string_view> modules,
                                   std::span<const SpecializationValues> values);

/// Translates and links a program that is all SPIR-V.
///
/// Throws an Error for a module that is damaged, that uses something unsupported, that recurses, or that leaves an
/// import unresolved. Only what a kernel can reach counts as used.
ir::Translation read(llvm::LLVMContext &context, std::span<const std::string_view> modules,
                     std::span<const SpecializationValues> values = {});

/// As much as can be known of one module before it is specialized and linked. Throws an Error if it is damaged.
std::vector<abi::SpecializationConstant> readSpecializationConstants(llvm::LLVMContext &context,
                                                                     std::string_view module);

/// The module as assembly text, with raw words for instructions that SPIRV-Tools doesn't know.
std::string disassemble(std::string_view module);

} // namespace weft::reader
