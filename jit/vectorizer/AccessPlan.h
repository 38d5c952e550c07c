#pragma once

#include "abi/CpuLevel.h"
#include "jit/analysis/Neighbours.h"
#include "jit/analysis/Structure.h"
#include "jit/vectorizer/Shortcuts.h"

namespace weft::jit {

/// How a tile makes some neighbouring loads or stores, or one alone.
struct Access {
  enum class Kind {
    Scalar,    ///< The address is the same along a row.
    Dense,     ///< The lanes' elements lie close together: whole vectors, and shuffles unless they are contiguous.
    Reversed,  ///< Contiguous, but falling.
    Exchanged, ///< Contiguous, but in the order of an Exchange.
    Blocks,    ///< Each lane has a run of elements: a short vector for each lane, and mostly a transposition.
    Columns,   ///< The same, where the run is one element from each row of the tile.
    Scattered, ///< A gather or a scatter.
  };
  Kind kind;
  Neighbours set;
  Shortcut shortcut = Shortcut::None; ///< To be tried wherever it comes to a gather or a scatter.
  bool suitsOnlyRecords = false;      ///< It is so wide that shuffles would be slow. See `Records`.
};

/// The plain accesses of a region, each under the instruction at whose place it is made.
using AccessPlan = llvm::DenseMap<const llvm::Instruction *, Access>;

/// How hard to try.
struct Effort {
  llvm::AAResults *aliases = nullptr; ///< Without them, each load and store is made alone.
  bool shortcuts = false;
};

AccessPlan planAccesses(const Structure &region, const Shapes &shapes, const Tile &tile, abi::CpuLevel cpu,
                        Effort effort);

/// Replaces those accesses that suit only records, but whose values have to be taken apart. Says if there were any.
bool planForShuffles(AccessPlan &plan, const Shapes &shapes, const Tile &tile, abi::CpuLevel cpu, Effort effort,
                     llvm::function_ref<bool(const llvm::Instruction *anchor)> isTakenApart);

/// Whether the CPU can load and store some lanes of a vector whose elements have that many bytes.
bool hasMaskedMoves(abi::CpuLevel cpu, uint64_t size);
/// Whether a mask makes the access no slower.
bool hasCheapMasks(abi::CpuLevel cpu, const llvm::Instruction &access);

/// An address of the form `array[id ^ distance]`, as in sorting networks and butterflies. An aligned vector of ids
/// reaches an aligned vector of elements, in an order that the distance's low bits give.
struct Exchange {
  llvm::GetElementPtrInst *address;
  llvm::CastInst *extension; ///< Of the index, or null.
  llvm::Value *id;
  llvm::Value *distance;
};
std::optional<Exchange> findExchange(const Shapes &shapes, const llvm::Instruction &access);

/// The elements from one lane's address to the next, if that is a whole number.
std::optional<int64_t> elementStride(const Shapes &shapes, const llvm::Instruction &access);

} // namespace weft::jit
