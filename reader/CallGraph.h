#pragma once

#include "reader/Instruction.h"

#include <llvm/ADT/MapVector.h>

namespace llvm {
class Function;
} // namespace llvm

namespace weft::reader {

/// The direct calls between translated functions.
class CallGraph {
public:
  void addCall(const llvm::Function &caller, const llvm::Function &callee, const Instruction &instruction) {
    calls[&caller].push_back({&callee, &instruction});
  }

  /// Refuses what the compiler could not inline: recursion, and calls that multiply beyond limits::inlinedInstructions.
  void check() const;

private:
  struct Call {
    const llvm::Function *callee;
    const Instruction *instruction;
  };

  llvm::MapVector<const llvm::Function *, std::vector<Call>> calls;
};

} // namespace weft::reader
