#pragma once

#include <llvm/ADT/SetVector.h>

#include <optional>
#include <vector>

namespace llvm {
class AllocaInst;
class Function;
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

  uint64_t length() const;

  /// Moves the variables to made-up addresses, one after the other from `origin` on, so that each pointer is a number
  /// that gives its element. The accesses are of no use until they get other addresses.
  void replaceByNumbers() const;
  static constexpr uint64_t origin = 1 << 16;
};

/// A short array has at most this many elements, and so can live in registers.
inline constexpr uint64_t maxShortLength = 12;
std::vector<PrivateArray> findShortArrays(llvm::Function &kernel);

} // namespace weft::jit
