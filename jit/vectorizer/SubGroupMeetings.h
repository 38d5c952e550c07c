#pragma once

#include "abi/CpuLevel.h"
#include "jit/vectorizer/TileValues.h"

namespace weft::jit {

/// Emits a ballot, a shuffle or a combination, in registers. The tile is one vector, and that is one sub-group.
void emitSubGroupMeeting(llvm::CallInst &call, TileValues &values, const Mask &mask, abi::CpuLevel cpu);

} // namespace weft::jit
