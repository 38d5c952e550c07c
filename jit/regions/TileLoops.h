#pragma once

#include "jit/regions/GroupState.h"
#include "jit/vectorizer/Plan.h"

namespace weft::jit {

/// Emits the loops that run a region for all work-items of the current group, as the plan says.
///
///   for each z, for each tile of the group's x by y:
///     if the tile is whole, and what the main code assumes holds:  the main code
///     else if it is whole, and the plan has one:                   the border code
///     else, for each vector in the tile:                           the edge code, under a mask
void emitTileLoops(llvm::IRBuilderBase &builder, GroupState &state, llvm::Function &region, const Plan &plan,
                   bool linear);

} // namespace weft::jit
