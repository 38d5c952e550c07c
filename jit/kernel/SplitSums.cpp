#include "jit/kernel/SplitSums.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Structure.h"

#include <llvm/ADT/SetOperations.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace weft::jit {
namespace {

// In vector registers. So many chains keep two units busy, and leave room for their operands.
constexpr unsigned registersInBatch = 8;
constexpr size_t maxSums = 256;

using Slice = SmallPtrSet<const Instruction *, 16>;

/// Some of the values that leave a loop, and what they need of it.
struct Batch {
  SmallVector<PHINode *> results;
  Slice work; ///< Without what a tile does in scalars.
  unsigned registers = 0;
};

unsigned registersFor(const Value &value) { return value.getType()->getScalarSizeInBits() > 32 ? 2 : 1; }

Batch batchOf(PHINode &result, const Loop &loop, const Shapes &shapes) {
  Batch batch{{&result}};
  for (SmallVector<const Value *> open(result.operand_values()); !open.empty();) {
    const auto *instruction = dyn_cast<Instruction>(open.pop_back_val());
    if (!instruction || !loop.contains(instruction)) continue;
    const bool isScalar = instruction->getType()->isIntOrPtrTy() && shapes[instruction].isLinear();
    if (isScalar || !batch.work.insert(instruction).second) continue;
    if (isa<PHINode>(instruction)) batch.registers += registersFor(*instruction);
    append_range(open, instruction->operand_values());
  }
  return batch;
}

/// Each batch takes the sums that add the least work to it. Rather than a fifth of one row, that is one of the next.
std::vector<Batch> gather(std::vector<Batch> singles) {
  std::vector<Batch> batches;
  DenseMap<const Instruction *, unsigned> sharers;
  while (!singles.empty()) {
    if (batches.empty() || batches.back().registers >= registersInBatch) batches.emplace_back();
    Batch &batch = batches.back();
    if (batch.results.empty()) sharers.clear();
    const auto next = std::ranges::min_element(singles, {}, [&](const Batch &single) {
      return std::pair(count_if(single.work, [&](const Instruction *each) { return !batch.work.contains(each); }),
                       count_if(single.work, [&](const Instruction *each) { return sharers.lookup(each) >= 4; }));
    });
    for (const Instruction *each : next->work) ++sharers[each];
    append_range(batch.results, next->results);
    set_union(batch.work, next->work);
    batch.registers += next->registers;
    singles.erase(next);
  }
  return batches;
}

bool canRepeat(const Instruction &instruction, const Shapes &shapes) {
  const auto *load = dyn_cast<LoadInst>(&instruction);
  return !instruction.mayHaveSideEffects() && !builtins::asMeeting(&instruction) &&
         (!load || (load->isSimple() && shapes[load->getPointerOperand()].isLinear()));
}

/// Empty if the loop is better left whole.
std::vector<Batch> planBatches(const Loop &loop, const Shapes &shapes, unsigned registers) {
  if (shapes.hasDivergentExit(loop) ||
      !all_of(*loop.getHeader(), [&](const Instruction &each) { return canRepeat(each, shapes); }))
    return {};
  std::vector<Batch> singles;
  Slice all;
  unsigned needed = 0;
  for (PHINode &result : loop.getExitBlock()->phis()) {
    const Batch &single = singles.emplace_back(batchOf(result, loop, shapes));
    if (any_of(single.work, [&](const Instruction *each) { return isa<PHINode>(each) && all.contains(each); }))
      return {};
    set_union(all, single.work);
    needed += single.registers;
  }
  if (needed <= registers || singles.size() > maxSums) return {};

  std::vector<Batch> batches = gather(std::move(singles));
  size_t work = 0;
  for (const Batch &batch : batches) work += batch.work.size();
  // A sum that lives in memory costs a load and a store in each turn.
  return work <= all.size() + 2 * needed ? batches : std::vector<Batch>();
}

/// Puts a copy of the loop before it, which takes over the batch's results.
void runAhead(const Batch &batch, BasicBlock &header, BasicBlock &latch) {
  BasicBlock *before = *find_if(predecessors(&header), [&](const BasicBlock *each) { return each != &latch; });
  BasicBlock *exit = batch.results[0]->getParent();
  BasicBlock *between = SplitBlock(before, before->getTerminator());
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : {&header, &latch})
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, "", header.getParent()));
  copies[between] = before;
  copies[exit] = between;
  remapInstructionsInBlocks(blocks, copies);
  before->getTerminator()->setSuccessor(0, blocks[0]);
  for (PHINode *result : batch.results) {
    if (Value *copy = copies.lookup(result->getIncomingValue(0))) result->setIncomingValue(0, copy);
    result->setIncomingBlock(0, blocks[0]);
    result->moveBefore(between->begin());
  }
}

} // namespace

void splitSums(Function &kernel, Passes &passes, abi::CpuLevel cpu) {
  const unsigned registers = cpu == abi::CpuLevel::Avx512 ? 24 : 12;
  const auto hasManyPhis = [&](const BasicBlock &block) { return 2 * range_size(block.phis()) > registers; };
  if (none_of(kernel, hasManyPhis)) return;
  passes.canonicalize(kernel);
  const Structure structure(kernel, passes);
  const Shapes shapes(structure.order, structure.evolution, {.lanes = 8, .speculative = true});

  std::vector<std::tuple<Batch, BasicBlock *, BasicBlock *>> copies;
  for (const Loop *loop : structure.loops.getLoopsInPreorder()) {
    // Canonical form has a loop's one block, and an empty latch.
    if (loop->getNumBlocks() != 2 || loop->getLoopLatch()->size() != 1 || !loop->getExitBlock()) continue;
    std::vector<Batch> batches = planBatches(*loop, shapes, registers);
    for (size_t index = 0; index + 1 < batches.size(); ++index)
      copies.emplace_back(std::move(batches[index]), loop->getHeader(), loop->getLoopLatch());
  }
  passes.forget();
  for (const auto &[batch, header, latch] : copies) runAhead(batch, *header, *latch);
  if (!copies.empty()) passes.run(kernel, "adce");
}

} // namespace weft::jit
