#pragma once

#include "abi/Check.h"

#include <optional>

namespace llvm {
class Function;
class GlobalVariable;
class Instruction;
class Module;
class Use;
class Value;
} // namespace llvm

namespace weft::jit {

class Passes;

/// A stretch of memory that an instruction touches. A copy touches two.
struct CheckedAccess {
  llvm::Instruction *instruction;
  llvm::Use *address;
  llvm::Value *bytes;
  abi::CheckSite site; ///< Without its lines.

  /// Whether it lies at a constant offset in memory that only one work-item sees, and is in bounds and aligned there.
  /// Empty if the offset is not known.
  std::optional<bool> fitsOwnVariable() const;
};

/// The others are the builtins' own, such as the place where a broadcast is offered.
bool isFromSource(const llvm::GlobalVariable &variable);

/// The accesses that are the kernel's own, and not the builtin library's.
std::vector<CheckedAccess> findAccesses(llvm::Function &kernel);

/// Keeps the library functions that have been linked in from being checked. They reach only their tables and images.
void exemptLibrary(llvm::Module &module, const llvm::Function &kernel);

/// Moves variables into registers, so that pointers can be followed to their origins, but keeps every faulty access.
/// LLVM would delete one that it sees to be out of bounds, and would take `inbounds` at its word.
void promoteForChecks(llvm::Function &kernel, Passes &passes);

} // namespace weft::jit
