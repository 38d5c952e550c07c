#pragma once

#include "jit/regions/GroupState.h"

namespace weft::jit {

/// Emits the number of work-items that have to run a region, counted from the start of one dimension of the group. It
/// is `size` unless all of the region's effects are under bounds on the local id.
///
///   if (id < step) sums[id] += sums[id + step];    =>    max(step, 1)
///
/// The others would only work out the values that the group shares, and one work-item is enough for that.
llvm::Value *countBusyItems(llvm::IRBuilderBase &builder, GroupState &state, llvm::Function &region,
                            builtins::StateRead id, llvm::Value *size);

} // namespace weft::jit
