#pragma once

#include "jit/vectorizer/TileValues.h"

namespace weft::jit {

/// An access's address as `array[index]`, where a row shares the array. Indices are cheaper to compare than addresses
/// are, since they are often half as wide.
class Indexing {
public:
  struct Term {
    llvm::Value *value;
    int64_t scale;
  };

  static std::optional<Indexing> of(const llvm::Instruction &access, const Shapes &shapes);

  /// The bytes from one index to the next. That is the access's size, unless the address counts in smaller steps.
  int64_t unit() const { return unitSize; }
  /// The index is their sum.
  llvm::ArrayRef<Term> terms() const { return varying; }

  /// A number that no active lane's index reaches, taken without a sign.
  uint64_t bound(const Shapes &shapes) const;

  /// Inactive lanes get some index.
  llvm::Value *indices(TileValues &values, Part part) const;
  llvm::Value *addressOf(TileValues &values, Part part, llvm::Value *index) const;
  /// Whether the `count` indices from the scalar `first` on stand for consecutive units, and so don't wrap.
  llvm::Value *isUnbroken(llvm::IRBuilderBase &builder, llvm::Value *first, unsigned count) const;

private:
  llvm::Value *root = nullptr;
  int64_t unitSize = 0;
  llvm::IntegerType *type = nullptr; ///< Of an index.
  bool isSigned = true;
  bool isSmall = false; ///< The distance from the root fits in 32 bits, so the high bits of its terms don't count.
  int64_t constantBytes = 0;
  llvm::SmallVector<Term, 2> shared;  ///< In bytes.
  llvm::SmallVector<Term, 2> varying; ///< In units.
};

} // namespace weft::jit
