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
void reorder(ArrayRef<Instruction *> run, Instruction &end, abi::CpuLevel cpu) {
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
  lengths.remove_if([](const auto &chain) { return chain.second < leastLength; });
  if (lengths.size() <= width) return;
  size_t total = 0;
  for (Instruction *leader : make_first_range(lengths)) {
    batches[leader] = total / width;
    total += cpu != abi::CpuLevel::Avx512 && leader->getType()->isDoubleTy() ? 2 : 1;
  }

  std::vector<SmallVector<Instruction *>> order(total / width + 1);
  for (Instruction *instruction : run) order[batches.lookup(chains.getLeaderValue(instruction))].push_back(instruction);
  for (const SmallVector<Instruction *> &batch : order)
    for (Instruction *instruction : batch) instruction->moveBefore(end.getIterator());
}

} // namespace

void batchChains(Function &region, abi::CpuLevel cpu) {
  for (BasicBlock &block : region) {
    SmallVector<Instruction *> run;
    for (Instruction &instruction : block) {
      if (isWidenable(instruction)) {
        run.push_back(&instruction);
      } else {
        reorder(run, instruction, cpu);
        run.clear();
      }
    }
  }
}

} // namespace weft::jit
