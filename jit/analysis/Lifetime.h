#pragma once

#include <llvm/ADT/SmallPtrSet.h>

namespace llvm {
class BasicBlock;
class Instruction;
} // namespace llvm

namespace weft::jit {

/// Where a value is still needed. A phi needs its operands at the ends of the blocks that they come from.
class Lifetime {
public:
  explicit Lifetime(const llvm::Instruction &value);

  /// Whether one of the two values is made while the other is still needed.
  bool overlaps(const Lifetime &other) const { return outlasts(*other.value) || other.outlasts(*value); }

private:
  bool outlasts(const llvm::Instruction &point) const;

  const llvm::Instruction *value;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> atStart, atEnd;
};

} // namespace weft::jit
