#pragma once

#include "jit/analysis/Shapes.h"
#include "jit/vectorizer/Mask.h"

namespace weft::jit {

/// Gives the value of a region's argument or state for a tile's first work-item.
using Origin = llvm::function_ref<llvm::Value *(llvm::Value *)>;

/// What stands for each of a region's values in one tile's code.
///
/// A value is computed only along the axes on which it varies. One with a stride is a scalar for its first lane, and
/// becomes a vector only where a use needs that. Any other is a vector for each part.
class TileValues {
public:
  TileValues(llvm::IRBuilderBase &builder, const Shapes &shapes, const Tile &tile, Origin origin)
      : builder(builder), shapes(shapes), tile(tile), origin(origin) {}

  llvm::IRBuilderBase &builder;
  const Shapes &shapes;
  const Tile tile;

  /// The first lane of a row, for a value with a scalar form.
  llvm::Value *scalar(llvm::Value *value, unsigned row);
  llvm::Value *vector(llvm::Value *value, Part part);
  /// One lane, by an i32 index. In a loop over the lanes, vectors go through memory, written at `beforeLoop`.
  llvm::Value *lane(llvm::Value *value, Part part, llvm::Value *index, llvm::Instruction *beforeLoop = nullptr);
  /// Whether a row of a value with a scalar form keeps to its stride.
  llvm::Value *keepsStride(llvm::Value *value, unsigned row);

  /// The pieces that have to be computed and kept for a value of this shape: scalars or vectors.
  llvm::SmallVector<Part> piecesOf(const Shape &shape) const;
  /// `value` as a piece of a value of shape `as`.
  llvm::Value *piece(llvm::Value *value, Part part, const Shape &as);
  void define(const llvm::Value *value, Part part, llvm::Value *piece);

  /// Emits an instruction that has no effects, or that has the same effect for all lanes.
  void compute(llvm::Instruction &instruction);

  /// One part of such an instruction's result, from the vector that `vectorAt` gives for each operand that needs one.
  llvm::Value *applyToVectors(llvm::Instruction &instruction, Part part,
                              llvm::function_ref<llvm::Value *(unsigned operand)> vectorAt);

  /// Whether all that a speculative tile assumes holds. Comes before any other code for the tile.
  llvm::Value *testEntryAssumptions();

  /// `value` plus `distance`, which for a pointer is in bytes.
  llvm::Value *offset(llvm::Value *value, int64_t distance);

private:
  using Key = std::pair<const llvm::Value *, unsigned>;
  Key keyOf(const llvm::Value *value, Part part) const;
  llvm::Value *line(llvm::Value *first, int64_t stride, Part part);
  llvm::Value *computeScalar(llvm::Instruction &instruction, unsigned row, bool inPlace);
  llvm::Value *computeVector(llvm::Instruction &instruction, Part part);
  llvm::Value *applyToScalars(llvm::Instruction &instruction, Values operands);
  llvm::Value *testAssumption(llvm::Instruction &instruction, Axis axis, unsigned row);
  llvm::Value *testSurely(llvm::Value *condition, llvm::Value *expected);

  Origin origin;
  llvm::DenseMap<Key, llvm::Value *> pieces;
  llvm::DenseMap<Key, llvm::Value *> conditions;
  /// Vectors of conditional values, which are made where they are used.
  llvm::DenseMap<std::pair<Key, const llvm::BasicBlock *>, llvm::Value *> localVectors;
};

} // namespace weft::jit
