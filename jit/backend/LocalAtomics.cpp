#include "jit/backend/LocalAtomics.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace weft::jit {

void lowerLocalAtomics(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (getAtomicSyncScopeID(&instruction) != SyncScope::SingleThread) continue;
    if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
      lowerAtomicRMWInst(update);
    else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction))
      lowerAtomicCmpXchgInst(exchange);
  }
}

} // namespace weft::jit
