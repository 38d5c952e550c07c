#pragma once

#include "jit/analysis/Deferrals.h"
#include "jit/analysis/Shape.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/ConstantRange.h>

namespace llvm {
class Instruction;
class Loop;
class PHINode;
class ScalarEvolution;
class Value;
} // namespace llvm

namespace weft::jit {

/// Whether this is an operation on integers or addresses that has no effects, and so can be made at any place.
bool isArithmetic(const llvm::Instruction &instruction);

/// The shape of every value in a function, and with it the blocks that a tile defers.
///
/// The two depend on each other: a branch on a value that varies defers a block, and a phi in a deferred block varies.
/// Both start out as uniform and only ever grow.
class Shapes {
public:
  /// Over a tile.
  Shapes(const BlockOrder &order, llvm::ScalarEvolution &ranges, const Tile &tile);
  /// Over a whole work-group. It finds no strides, and calls any variation one along X.
  explicit Shapes(const BlockOrder &order);

  const Shape &operator[](const llvm::Value *value) const;
  /// These two are of an integer in the active lanes. Only over a tile.
  llvm::ConstantRange rangeOf(llvm::Value *value) const;
  unsigned trailingZerosOf(llvm::Value *value) const;
  const Deferrals &deferrals() const { return deferred; }
  bool hasDivergentBranch(const llvm::BasicBlock *block) const;
  /// Whether lanes may leave the loop in different turns.
  bool hasDivergentExit(const llvm::Loop &loop) const;

  /// The instructions whose assumptions a speculative tile has to test before it starts, operands first.
  std::vector<llvm::Instruction *> entryAssumptions() const;

  /// An estimate of the share of tiles that fail that test, since a border or the end of a row runs through them.
  double shareOfMisfits() const;

private:
  void findEarlyValues();
  void findSteeringValues();
  void solve();
  Shape shapeOf(const llvm::Instruction &instruction) const;
  Shape shapeOfPhi(const llvm::PHINode &phi) const;
  std::optional<Shape> shapeOfSource(const llvm::Instruction &instruction) const;
  void findStride(const llvm::Instruction &instruction, Axis axis, Shape &shape) const;
  bool findStrideOfParallels(const llvm::Instruction &instruction, Axis axis, Shape &shape) const;
  bool cannotWrap(const llvm::Instruction &instruction, Shape &shape) const;
  Shape varyingEverywhere() const { return Shape::varying(true, tile.rows > 1); }

  const BlockOrder &order;
  llvm::ScalarEvolution *ranges = nullptr; ///< Null over a whole group.
  Tile tile;
  /// Work-items that wait for each other can take turns with memory, and so find different values at one address.
  bool loadsVary = false;
  Deferrals deferred;
  llvm::DenseMap<const llvm::Value *, Shape> shapes;
  /// The values that can be worked out before a tile starts, and whether each changes from group to group.
  llvm::DenseMap<const llvm::Value *, bool> early;
  /// The values that addresses and branches are computed from: only for them is an assumption worth its test.
  llvm::DenseSet<const llvm::Value *> steering;
};

} // namespace weft::jit
