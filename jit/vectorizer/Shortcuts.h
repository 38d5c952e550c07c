#pragma once

#include "abi/CpuLevel.h"
#include "jit/vectorizer/TileValues.h"

namespace weft::jit {

/// A way around a gather or a scatter. Indices that are worked out from ids are seldom far from regular, even where no
/// stride describes them, so a tile looks at them first and gathers only if they are not as hoped.
enum class Shortcut {
  None,
  /// The same few distances in every vector, as in a butterfly: loads and a fixed shuffle, or a store for each run.
  Pattern,
  /// One or two contiguous runs, as where a vector crosses the end of a row: a masked access for each.
  Runs,
  /// One or two elements, as of a table with an entry for each row: a scalar load for each.
  Steps,
  /// Rising slowly, as after a clamp or a scaling: a load from the first element to the last, and a permutation.
  Window,
  /// Anywhere in a short table, as a byte is: loads of the whole table, and permutations.
  Table,
};

/// The one that is most likely to work for a plain access that would be a gather or a scatter.
Shortcut chooseShortcut(const llvm::Instruction &access, const Shapes &shapes, const Tile &tile, abi::CpuLevel cpu);

/// Whether `bytes` from the address on lie in one page, so that all can be read if any can.
llvm::Value *liesInOnePage(llvm::IRBuilderBase &builder, llvm::Value *address, uint64_t bytes);

/// Loads a `type`, or stores `stored`, for the lanes in `active`. Returns what it loaded.
using Transfer =
    llvm::function_ref<Values(llvm::Type *type, llvm::Value *pointer, llvm::Value *stored, llvm::Value *active)>;

/// Makes the access for one vector, by the shortcut if that works out and else as `otherwise` does. `active` is null
/// for all lanes, `stored` is null for a load, and `spare` is as for `emitAccess`.
Values emitShortcut(Shortcut shortcut, const llvm::Instruction &access, TileValues &values, Part part,
                    llvm::Value *stored, llvm::Value *active, abi::CpuLevel cpu, llvm::Value *spare, Transfer transfer,
                    llvm::function_ref<Values()> otherwise);

} // namespace weft::jit
