#pragma once

#include "jit/Structured.h"
#include "jit/analysis/Shape.h"

namespace weft::jit {

/// A tile's active lanes. Code runs only while at least one is.
class Mask {
public:
  /// All lanes.
  explicit Mask(const Tile &tile) : columns(tile.columns) {}
  /// A vector of bools for each part, row by row.
  Mask(const Tile &tile, Values parts) : columns(tile.columns), vectors(std::move(parts)) {}

  bool isFull() const { return vectors.empty(); }
  /// Null if the mask is full.
  llvm::Value *operator[](Part part) const { return isFull() ? nullptr : vectors[part.row * columns + part.column]; }

  /// The lanes that are active in any of the parts that `part` stands for, in a value of that shape. Null if all are.
  llvm::Value *covering(llvm::IRBuilderBase &builder, Part part, const Shape &shape) const;
  llvm::Value *any(llvm::IRBuilderBase &builder) const;

private:
  unsigned columns;
  Values vectors;
};

/// The parts for which a value of this shape has to be computed.
llvm::SmallVector<Part> partsOf(const Tile &tile, const Shape &shape);
llvm::SmallVector<Part> allParts(const Tile &tile);

/// A vector of bools as an integer, with a bit for each lane.
llvm::Value *laneBits(llvm::IRBuilderBase &builder, llvm::Value *lanes);
llvm::Value *anyLane(llvm::IRBuilderBase &builder, llvm::Value *lanes);
llvm::Value *allLanes(llvm::IRBuilderBase &builder, llvm::Value *lanes);

/// `address` if it is wanted, and else `spare`. It never becomes a branch.
llvm::Value *divert(llvm::IRBuilderBase &builder, llvm::Value *wanted, llvm::Value *address, llvm::Value *spare);

} // namespace weft::jit
