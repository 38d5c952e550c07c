#pragma once

#include "jit/analysis/Structure.h"
#include "jit/vectorizer/Records.h"

namespace weft::jit {

/// Emits an instruction that is neither a phi nor a terminator, for the lanes of a mask.
using InstructionEmitter = llvm::function_ref<void(llvm::Instruction &, const Mask &)>;

/// Emits a region's control flow for a tile that starts with the lanes of `start`, as Deferrals lays it out.
///
/// Each block has a variable for the lanes that wait for it, and each phi one for its value. An edge adds its lanes to
/// the one and blends their operands into the other. A block for which no lane waits is skipped.
void linearize(const Structure &region, const Records &records, TileValues &values, const Mask &start,
               InstructionEmitter emitInstruction);

} // namespace weft::jit
