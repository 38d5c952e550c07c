#pragma once

#include "jit/vectorizer/AccessPlan.h"
#include "jit/vectorizer/TileValues.h"

namespace weft::jit {

/// Emits the loads or stores of `access`, for the active lanes only: no other lane faults or changes memory.
///
/// `spare` is the address of Scratch::margin bytes that inactive lanes may use instead of their own.
/// With `keepsOrder`, the values are `Records` and so stay in memory's order.
void emitAccess(const Access &access, bool keepsOrder, TileValues &values, const Mask &mask, abi::CpuLevel cpu,
                llvm::Value *spare);

} // namespace weft::jit
