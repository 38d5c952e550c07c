#include "jit/kernel/Streaming.h"

#include "jit/analysis/Addresses.h"
#include "jit/analysis/Neighbours.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// Not `nontemporal` itself, which would also take effect on a lone scalar.
constexpr StringLiteral streamingMark = "weft.streaming";

/// Returns false if anything else is done with the pointer.
bool collectStores(Value &pointer, SmallVectorImpl<StoreInst *> &stores) {
  return allUsesThroughIndexing(pointer, [&](Use &use) {
    auto *store = dyn_cast<StoreInst>(use.getUser());
    if (!store || use.getOperandNo() != StoreInst::getPointerOperandIndex()) return false;
    stores.push_back(store);
    return true;
  });
}

} // namespace

bool markStreamingStores(Function &kernel, uint64_t items, uint64_t leastBytes) {
  bool marked = false;
  for (Argument &argument : kernel.args()) {
    SmallVector<StoreInst *> stores;
    if (!argument.getType()->isPointerTy() || !collectStores(argument, stores)) continue;
    // Stores in different blocks may be alternatives.
    DenseMap<const BasicBlock *, uint64_t> bytes;
    uint64_t most = 0;
    for (const StoreInst *store : stores) most = std::max(most, bytes[store->getParent()] += accessSize(*store));
    if (SaturatingMultiply(most, items) < leastBytes) continue;
    for (StoreInst *store : stores) store->setMetadata(streamingMark, MDNode::get(kernel.getContext(), {}));
    marked = true;
  }
  return marked;
}

bool isStreamingStore(const Instruction &store) { return store.hasMetadata(streamingMark); }

} // namespace weft::jit
