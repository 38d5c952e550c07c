#pragma once

#include "reader/Instruction.h"

#include <llvm/Support/Alignment.h>

#include <unordered_map>

namespace llvm {
class Constant;
class Type;
} // namespace llvm

namespace weft::reader {

struct Unit;

/// Evaluates a module's constants as they are asked for. The address of a program-scope variable is one.
class Constants {
public:
  explicit Constants(Unit &unit) : unit(unit) {}

  static bool isConstant(const Instruction &instruction);

  /// Null for a constant that LLVM has no constant for, such as a sampler or the product of an address. A function
  /// that uses one computes it on entry.
  llvm::Constant *get(Id id);

  uint64_t integer(Id id);

  /// What the Alignment or AlignmentId decoration on `target` says, if there is one.
  llvm::MaybeAlign alignment(const Instruction &target);

private:
  llvm::Constant *evaluate(const Instruction &instruction);

  Unit &unit;
  std::unordered_map<uint32_t, llvm::Constant *> evaluated;
};

/// The largest power of two that divides `bytes`, or none for 0. Clang 22 writes 128 as 0xffffff80.
llvm::MaybeAlign alignmentOf(uint64_t bytes);

/// The null value, or poison for an image, which has none.
llvm::Constant *zeroOf(llvm::Type *type);

} // namespace weft::reader
