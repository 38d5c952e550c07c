#pragma once

#include "jit/regions/GroupState.h"
#include "jit/regions/Regions.h"

namespace weft::jit {

/// Combines the values that the work-items left in the collective's array.
///
/// The order is fixed for every variant and CPU. A reduction folds each 16th element into one of 16 partial results,
/// and those as a tree. A scan does each run of 16 by doubling, and then brings in the total of the runs before it.
/// If work-items have `positions`, only those whose position is `current` take part.
void emitCollective(llvm::IRBuilderBase &builder, const GroupState &state, const Collective &collective,
                    std::optional<uint64_t> positions, llvm::Value *current);

/// The least of the work-items' positions.
llvm::Value *emitEarliestPosition(llvm::IRBuilderBase &builder, const GroupState &state, uint64_t positions);

} // namespace weft::jit
