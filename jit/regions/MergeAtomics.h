#pragma once

#include "jit/Passes.h"
#include "jit/regions/GroupState.h"

#include <llvm/IR/Instructions.h>

namespace weft::jit {

/// A thread's own totals for the start of a buffer that the kernel only updates atomically.
struct Tally {
  unsigned parameter;
  llvm::AtomicRMWInst::BinOp operation;
  llvm::IntegerType *type;
  uint64_t offset; ///< In local memory.
  uint64_t length; ///< In elements.
};

/// Sends atomic updates of counters and histograms to tallies, which need no locks and no cache line of another core.
///
/// This is legal where the updates of a buffer all have one commutative operation, their results go unused, and nothing
/// else in the kernel can look at the buffer: then nobody can tell when they happen. Needs disjoint buffers.
std::vector<Tally> mergeAtomics(llvm::Function &kernel, const abi::KernelInfo &info, Passes &passes, Scratch &scratch);

void emitClearing(llvm::IRBuilderBase &builder, const GroupState &state, const Tally &tally);
/// Adds what the tally has gathered to the buffer.
void emitFlush(llvm::IRBuilderBase &builder, const GroupState &state, const Tally &tally);

} // namespace weft::jit
