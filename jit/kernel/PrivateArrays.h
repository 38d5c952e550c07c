#pragma once

#include "jit/Passes.h"

#include <llvm/ADT/SetVector.h>

#include <optional>

namespace llvm {
class AllocaInst;
class Instruction;
class Value;
} // namespace llvm

namespace weft::jit {

/// Private variables that are only indexed, loaded and stored, in elements of one size. There are several if one
/// pointer may point to any of them.
struct PrivateArray {
  llvm::SmallVector<llvm::AllocaInst *, 1> variables;
  llvm::SmallVector<llvm::Instruction *> accesses;
  llvm::SetVector<llvm::Value *> pointers;
  uint64_t elementSize = 0;

  static std::optional<PrivateArray> around(llvm::AllocaInst &variable);

  /// Moves the variables to made-up addresses, one after the other from `origin` on, so that each pointer is a number
  /// that gives its element. The accesses are of no use until they get other addresses.
  void replaceByNumbers() const;
  static constexpr uint64_t origin = 1 << 16;
};

inline constexpr uint64_t maxShortLength = 12;

/// Keeps a short private array in registers although work-items index it differently, as an insertion sort does.
///
///   a[i] = x    =>    a0 = i == 0 ? x : a0;  a1 = i == 1 ? x : a1;  ...
///
/// A blend for each element is cheaper than a scatter. Leaves a variable for each element, and says if it changed
/// anything.
bool splitShortArrays(llvm::Function &kernel, Passes &passes);

} // namespace weft::jit
