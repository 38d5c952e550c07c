#include "jit/kernel/VolatileConstants.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {

void revealVolatileConstants(Function &kernel) {
  for (Instruction &variable : make_filter_range(instructions(kernel), IsaPred<AllocaInst>)) {
    SmallVector<LoadInst *> loads;
    SmallVector<StoreInst *> stores;
    const bool isPlain = all_of(variable.users(), [&](User *user) {
      if (auto *load = dyn_cast<LoadInst>(user)) return loads.emplace_back(load)->getType()->isIntegerTy();
      if (auto *store = dyn_cast<StoreInst>(user)) return stores.emplace_back(store)->getValueOperand() != &variable;
      return cast<Instruction>(user)->isLifetimeStartOrEnd();
    });
    if (!isPlain || loads.empty() || stores.size() != 1) continue;
    stores.front()->setVolatile(false);
    for (LoadInst *load : loads) load->setVolatile(false);
  }
}

} // namespace weft::jit
