#include "jit/analysis/Polling.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {
namespace {

const Value *objectOf(const Instruction &access) { return getUnderlyingObject(getLoadStorePointerOperand(&access)); }

/// Follows what the atomic and volatile accesses of a cycle find: through values, branches and memory.
class Influence {
public:
  explicit Influence(ArrayRef<const BasicBlock *> blocks) : cycle(blocks.begin(), blocks.end()) {
    for (const BasicBlock *block : blocks)
      for (const Instruction &access : *block) {
        if ((access.isAtomic() || access.isVolatile()) && !access.getType()->isVoidTy()) add(access);
        if (isa<LoadInst>(access)) loads[objectOf(access)].push_back(&access);
      }
  }

  bool isEmpty() const { return work.empty(); }

  bool reachesRepetition(const PostDominatorTree &postDominators) {
    while (!work.empty()) {
      const Instruction &instruction = *work.pop_back_val();
      for (const User *user : instruction.users()) add(*cast<Instruction>(user));
      if (isa<StoreInst>(instruction))
        for (const Instruction *load : loads.lookup(objectOf(instruction))) add(*load);
      if (!instruction.isTerminator()) continue;
      const BasicBlock &block = *instruction.getParent();
      if (followBranch(block, postDominators.getNode(&block)->getIDom()->getBlock())) return true;
    }
    return false;
  }

private:
  void add(const Instruction &instruction) {
    if (cycle.contains(instruction.getParent()) && seen.insert(&instruction).second) work.push_back(&instruction);
  }

  /// Adds what depends on the way taken from `branch` to `join`, and says whether the branch itself is on one.
  bool followBranch(const BasicBlock &branch, const BasicBlock *join) {
    SmallPtrSet<const BasicBlock *, 16> visited;
    for (SmallVector<const BasicBlock *> next(successors(&branch)); !next.empty();) {
      const BasicBlock *block = next.pop_back_val();
      if (!cycle.contains(block) || !visited.insert(block).second) continue;
      for (const Instruction &each : *block)
        if (isa<PHINode>(each) || (block != join && isa<StoreInst>(each))) add(each);
      if (block != join) append_range(next, successors(block));
    }
    return visited.contains(&branch);
  }

  const SmallPtrSet<const BasicBlock *, 16> cycle;
  DenseMap<const Value *, SmallVector<const Instruction *>> loads; ///< By the variable or argument that they read.
  SmallPtrSet<const Instruction *, 16> seen;
  SmallVector<const Instruction *> work;
};

} // namespace

bool pollsMemory(const Function &function) {
  std::optional<PostDominatorTree> postDominators;
  for (auto cycle = scc_begin(&function); !cycle.isAtEnd(); ++cycle) {
    if (!cycle.hasCycle()) continue;
    Influence influence(*cycle);
    if (influence.isEmpty()) continue;
    if (!postDominators) postDominators.emplace(const_cast<Function &>(function));
    if (influence.reachesRepetition(*postDominators)) return true;
  }
  return false;
}

} // namespace weft::jit
