#pragma once

#include "jit/vectorizer/Records.h"
#include "jit/vectorizer/TileValues.h"

namespace weft::jit {

/// A region as one shape of tile runs it: what the planner puts a price on, and what is then emitted.
class TileCode {
public:
  TileCode(const Structure &region, const Tile &tile, abi::CpuLevel cpu, Effort effort);

  const Structure &region;
  const Tile tile;
  const abi::CpuLevel cpu;
  const Shapes shapes;
  AccessPlan accesses;
  Records records;

  /// How an instruction that is no phi and no terminator is carried out.
  enum class Method { Dropped, Access, Computed, SubGroupMeeting, LaneByLane };
  Method methodFor(const llvm::Instruction &instruction) const;

  /// The registers that one part takes for a value of that type.
  double vectorsFor(llvm::Type *type) const;

  /// An instruction whose values no vector can hold, if there is one. The region can't be emitted then.
  const llvm::Instruction *findObstacle() const;

  /// `values` is for this tile and these shapes. `spare` is as for `emitAccess`.
  void emit(TileValues &values, const Mask &start, llvm::Value *spare) const;
};

} // namespace weft::jit
