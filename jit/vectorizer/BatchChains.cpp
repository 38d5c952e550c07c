#include "jit/vectorizer/BatchChains.h"

#include "jit/vectorizer/Widen.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr size_t width = 4;
/// Shorter chains are gone before they crowd anything out.
constexpr size_t leastLength = 8;

/// `run` is consecutive instructions without effects, which end before `end`.
void reorder(ArrayRef<Instruction *> run, Instruction &end) {
  if (run.size() <= width * leastLength) return;
  EquivalenceClasses<Instruction *> chains;
  for (Instruction *instruction : run) {
    chains.insert(instruction);
    for (Value *operand : instruction->operand_values())
      if (auto *source = dyn_cast<Instruction>(operand); source && chains.contains(source))
        chains.unionSets(source, instruction);
  }

  MapVector<Instruction *, size_t> lengths;
  for (Instruction *instruction : run) ++lengths[chains.getLeaderValue(instruction)];
  DenseMap<Instruction *, size_t> batches;
  for (const auto &[leader, length] : lengths)
    if (length >= leastLength) batches.try_emplace(leader, batches.size() / width);

  std::vector<SmallVector<Instruction *>> order(batches.size() / width + 1);
  for (Instruction *instruction : run) order[batches.lookup(chains.getLeaderValue(instruction))].push_back(instruction);
  for (const SmallVector<Instruction *> &batch : order)
    for (Instruction *instruction : batch) instruction->moveBefore(end.getIterator());
}

} // namespace

void batchChains(Function &region) {
  for (BasicBlock &block : region) {
    SmallVector<Instruction *> run;
    for (Instruction &instruction : block) {
      if (isWidenable(instruction)) {
        run.push_back(&instruction);
      } else {
        reorder(run, instruction);
        run.clear();
      }
    }
  }
}

} // namespace weft::jit
