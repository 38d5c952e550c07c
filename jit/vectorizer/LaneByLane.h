#pragma once

#include "jit/vectorizer/TileValues.h"

namespace weft::jit {

/// Executes an instruction that has no vector form once for each active lane, in order.
///
/// An atomic operation on integers whose address all lanes share is made once for the tile, with the lanes'
/// operands combined. Each lane gets the result that it would have got in its turn.
void emitLaneByLane(llvm::Instruction &instruction, TileValues &values, const Mask &mask);

/// Whether this is an atomic operation on local memory for which a vector's load and store will do instead.
bool isContiguousUpdate(const llvm::Instruction &instruction, const Shapes &shapes);

/// Whether this is an atomic operation whose lanes are combined.
bool isCombinedUpdate(const llvm::Instruction &instruction, const Shapes &shapes);

} // namespace weft::jit
