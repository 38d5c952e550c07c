#pragma once

#include "reader/Unit.h"

namespace weft::reader {

inline bool isVariable(const Instruction &instruction) {
  return instruction.op == Op::Variable || instruction.op == Op::UntypedVariableKHR;
}

/// What an OpVariable or OpUntypedVariableKHR declares, checked.
struct Variable {
  Variable(Unit &unit, const Instruction &instruction);

  StorageClass storage;
  const Type *type;
  llvm::Align alignment;
  std::optional<Id> initializer; ///< None for an OpUndef.
};

} // namespace weft::reader
