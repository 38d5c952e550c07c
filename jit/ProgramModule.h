#pragma once

#include "jit/backend/Loader.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace weft::jit {

/// A program's kernel IR, in a form from which any thread can take one kernel without paying for the others.
class ProgramModule {
public:
  /// Checks that every builtin can be lowered, and gives program-scope variables their memory.
  explicit ProgramModule(llvm::Module &module);

  /// The kernel and what it uses. Variables that kernels share are declarations, which `variables` defines.
  std::unique_ptr<llvm::Module> extract(llvm::LLVMContext &context, const std::string &kernel) const;

  /// Null if the program has no variable that can change.
  const std::shared_ptr<const LoadedObject> &variables() const { return loadedVariables; }

  /// The size of the program-scope variables that can change.
  uint64_t variableBytes() const { return changeableBytes; }

  /// The variable that the host knows by that name.
  std::optional<std::span<std::byte>> findVariable(std::string_view name) const;

private:
  std::map<std::string, std::span<std::byte>, std::less<>> hostVariables;
  uint64_t changeableBytes = 0;
  std::string bitcode;
  std::shared_ptr<const LoadedObject> loadedVariables;
};

} // namespace weft::jit
