#pragma once

#include "jit/analysis/Shape.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace weft::jit {

/// What one integer or pointer instruction does to its operands' strides along one axis.
struct Step {
  enum class Needs {
    Nothing,
    NoWrap,   ///< That its linear operand doesn't wrap within the tile, which it hardly ever does.
    OnePiece, ///< That the tile lies within one piece of a piecewise function: on one side of a bound, say.
  };
  int64_t stride = 0;
  Needs needs = Needs::Nothing;
};

/// Empty if the result is not linear, or seldom would be over `extent` work-items. All operands have strides.
std::optional<Step> findStep(const llvm::Instruction &instruction, unsigned extent,
                             llvm::function_ref<int64_t(const llvm::Value *)> strideOf);

/// Whether a step that needs something reads its operand as signed.
bool readsAsSigned(const llvm::Instruction &instruction);

} // namespace weft::jit
