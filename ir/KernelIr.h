#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace llvm {
class Function;
class FunctionType;
class LLVMContext;
class Module;
} // namespace llvm

/// The rules of docs/kernel-ir.md, as both front ends apply them.
namespace weft::ir {

/// The address space of local variables.
inline constexpr unsigned workgroupAddressSpace = 3;

/// An empty module with kernel IR's data layout.
std::unique_ptr<llvm::Module> createModule(llvm::LLVMContext &context);

/// An internal function with no body yet.
llvm::Function *createFunction(llvm::Module &module, llvm::FunctionType *type, const std::string &name);

/// The one declaration of a builtin with that stem and type. `origin` names its first caller, for messages.
llvm::Function *declareBuiltin(llvm::Module &module, const std::string &stem, llvm::FunctionType *type,
                               const std::string &origin);

/// For a declaration that has no effects, and is safe with any operands.
void markPure(llvm::Function &function);

/// The size of all private variables but those that are only loaded and stored whole, and so become registers.
uint64_t measurePrivateVariables(const llvm::Module &module);

/// Throws an Error that blames `maker` if LLVM's verifier finds a fault.
void verify(const llvm::Module &module, const std::string &maker = "the front end");

} // namespace weft::ir
