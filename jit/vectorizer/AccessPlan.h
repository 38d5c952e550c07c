#pragma once

#include "abi/CpuLevel.h"
#include "jit/analysis/Neighbours.h"
#include "jit/analysis/Structure.h"

namespace weft::jit {

/// How a tile makes some neighbouring loads or stores, or one alone.
struct Access {
  enum class Kind {
    Scalar,    ///< The address is the same along a row.
    Dense,     ///< The lanes' elements lie close together: whole vectors, and shuffles unless they are contiguous.
    Reversed,  ///< Contiguous, but falling.
    Blocks,    ///< Each lane has a run of elements: a short vector for each lane, and a transposition.
    Columns,   ///< The same, where the run is one element from each row of the tile.
    Scattered, ///< A gather or a scatter.
  };
  Kind kind;
  Neighbours set;
};

/// The plain accesses of a region, each under the instruction at whose place it is made.
using AccessPlan = llvm::DenseMap<const llvm::Instruction *, Access>;

/// Without `aliases`, each load and store is made alone.
AccessPlan planAccesses(const Structure &region, const Shapes &shapes, const Tile &tile, abi::CpuLevel cpu,
                        llvm::AAResults *aliases);

/// The elements from one lane's address to the next, if that is a whole number.
std::optional<int64_t> elementStride(const Shapes &shapes, const llvm::Instruction &access);

} // namespace weft::jit
