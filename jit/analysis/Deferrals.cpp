#include "jit/analysis/Deferrals.h"

#include <llvm/IR/CFG.h>

using namespace llvm;

namespace weft::jit {

bool Deferrals::isDeferredAt(const BasicBlock *target, const BasicBlock *block) const {
  return binary_search(at(block), order.positionOf(target));
}

bool Deferrals::isDivergentJoin(const BasicBlock *block) const {
  return any_of(predecessors(block), [&](const BasicBlock *predecessor) { return isDeferredAt(block, predecessor); });
}

unsigned Deferrals::next(const BasicBlock *block, ArrayRef<unsigned> targets) const {
  unsigned earliest = at(block).empty() ? order.end() : at(block).front();
  for (const unsigned target : targets) earliest = std::min(earliest, target);
  return earliest;
}

bool Deferrals::flow(const BasicBlock *block, ArrayRef<unsigned> targets) {
  const unsigned destination = next(block, targets);
  Set merged = deferred[destination];
  append_range(merged, concat<const unsigned>(at(block), targets));
  erase(merged, destination);
  sort(merged);
  merged.erase(unique(merged), merged.end());
  const bool grew = merged.size() != deferred[destination].size();
  deferred[destination] = std::move(merged);
  return grew;
}

bool Deferrals::propagate(const BasicBlock *block, bool divergentBranch) {
  Set targets;
  for (const BasicBlock *successor : successors(block)) targets.push_back(order.positionOf(successor));
  if (targets.empty()) targets.push_back(order.end());

  bool changed = flow(block, {}); // The tile skips a block for which no lane turns out to be waiting.
  if (divergentBranch) return flow(block, targets) || changed;
  for (const unsigned target : targets) changed |= flow(block, target);
  return changed;
}

} // namespace weft::jit
