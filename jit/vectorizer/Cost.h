#pragma once

#include "jit/vectorizer/TileCode.h"

namespace weft::jit {

/// Estimates that rank the ways to run a region. They are no forecast of its time.
struct Cost {
  double cycles = 0; ///< For one work-item.
  double size = 0;   ///< In instructions.
};

/// Counts the instructions that a tile needs, and adds what their latencies leave idle, the spills where more vectors
/// are live than there are registers, and the lanes that wait in divergent loops.
Cost estimateCost(const TileCode &code);

/// For one work-item at a time. `item` is the region or its packed copy. The code for a vector says which accesses
/// are contiguous between work-items.
Cost estimateScalarCost(const Structure &item, const TileCode &vector);

} // namespace weft::jit
