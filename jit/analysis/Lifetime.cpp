#include "jit/analysis/Lifetime.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {

Lifetime::Lifetime(const Instruction &value) : value(&value) {
  SmallVector<const BasicBlock *> work;
  for (const Use &use : value.uses()) {
    const auto *phi = dyn_cast<PHINode>(use.getUser());
    work.push_back(phi ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent());
    if (phi) atEnd.insert(work.back());
  }
  while (!work.empty()) {
    const BasicBlock *block = work.pop_back_val();
    if (block == value.getParent() || !atStart.insert(block).second) continue;
    atEnd.insert_range(predecessors(block));
    append_range(work, predecessors(block));
  }
}

bool Lifetime::outlasts(const Instruction &point) const {
  const BasicBlock *block = point.getParent();
  // A block's phis are all made at once.
  const bool exists =
      block == value->getParent() ? isa<PHINode>(value) || value->comesBefore(&point) : atStart.contains(block);
  return exists && (atEnd.contains(block) || any_of(value->users(), [&](const User *each) {
                      const auto *user = cast<Instruction>(each);
                      return user->getParent() == block && !isa<PHINode>(user) && point.comesBefore(user);
                    }));
}

} // namespace weft::jit
