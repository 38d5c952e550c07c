#include "jit/kernel/Unroll.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Neighbours.h"
#include "jit/analysis/RarePaths.h"
#include "jit/analysis/Structure.h"
#include "jit/kernel/Objects.h"
#include "jit/kernel/PrivateArray.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

using namespace llvm;

namespace weft::jit {
namespace {

// In instructions.
constexpr size_t loopBudget = 700;
constexpr size_t privateArrayLoopBudget = 4000;
constexpr size_t stagesBudget = 1500;
constexpr size_t kernelBudget = 12000;

constexpr unsigned maxStages = 12;
constexpr unsigned maxSortLength = 32;
constexpr size_t memberLoopBudget = 150;

/// Four elements, and the turn in which a loop that tests first finds that it is done.
constexpr unsigned mostMemberTrips = 5;

bool anyInstruction(const Loop &loop, function_ref<bool(Instruction &)> test) {
  return any_of(loop.blocks(), [&](BasicBlock *block) { return any_of(*block, test); });
}

size_t sizeOf(const Loop &loop) {
  size_t size = 0;
  for (const BasicBlock *block : loop.blocks()) size += block->size();
  return size;
}

bool indexesPrivateArray(const Loop &loop) {
  return anyInstruction(loop, [&](Instruction &access) {
    const Value *address = getLoadStorePointerOperand(&access);
    return address && !loop.isLoopInvariant(address) && isa<AllocaInst>(getUnderlyingObject(address));
  });
}

/// One that would fit in registers, if its indices were known.
bool indexesShortArray(const Loop &loop) {
  return anyInstruction(loop, [&](Instruction &access) {
    const Value *address = getLoadStorePointerOperand(&access);
    const auto *array = address ? dyn_cast<AllocaInst>(getUnderlyingObject(address)) : nullptr;
    const std::optional<TypeSize> bytes = array ? array->getAllocationSize(access.getDataLayout()) : std::nullopt;
    return bytes && !loop.isLoopInvariant(address) && *bytes <= maxSortLength * accessSize(access);
  });
}

/// The trips of a loop whose inner loops differ from turn to turn, as a sort's do. In a copy for one turn, their trips
/// are known or have a bound. 0 for any other loop.
unsigned tripsOfTriangle(const Loop &loop, ScalarEvolution &evolution) {
  const unsigned trips = evolution.getSmallConstantTripCount(&loop);
  size_t size = sizeOf(loop);
  for (const Loop *inner : loop) {
    const unsigned most = evolution.getSmallConstantMaxTripCount(inner);
    if (!inner->isInnermost() || most == 0 || most > maxSortLength || !indexesShortArray(*inner)) return 0;
    const SCEV *bound = evolution.getSymbolicMaxBackedgeTakenCount(inner);
    if (isa<SCEVCouldNotCompute>(bound) || evolution.isLoopInvariant(bound, &loop)) return 0;
    size += most * sizeOf(*inner) * 3 / 4;
  }
  return trips * size <= privateArrayLoopBudget && !anyInstruction(loop, builtins::isBarrier) ? trips : 0;
}

/// Whether any loops within it lie on rare paths, as that for a huge quotient in `fmod` does.
bool isUsuallyInnermost(const Loop &loop, const DominatorTree &dominators) {
  if (loop.isInnermost()) return true;
  const BlockSet rare = findRareBlocks(*dominators[loop.getHeader()]);
  return all_of(loop, [&](const Loop *inner) { return rare.contains(inner->getHeader()); });
}

bool indexesMembers(Instruction &instruction) {
  const auto *address = dyn_cast<GetElementPtrInst>(&instruction);
  if (!address || address->hasAllConstantIndices()) return false;
  const Value *object = getUnderlyingObject(address);
  return isa<AllocaInst>(object) || isStructArgument(*object);
}

/// Whether each turn scales or masks an id by another number, as the stages of a Fourier transform do. In a copy for
/// one turn, that is a constant stride.
bool changesStrides(const Loop &loop) {
  const auto isFromOutside = [&](const Value *value) { return isa<Instruction>(value) && loop.isLoopInvariant(value); };
  return anyInstruction(loop, [&](Instruction &instruction) {
    return is_contained<unsigned>(
               {Instruction::And, Instruction::Mul, Instruction::Shl, Instruction::URem, Instruction::SRem},
               instruction.getOpcode()) &&
           instruction.getType()->getScalarSizeInBits() >= 32 &&
           count_if(instruction.operand_values(), isFromOutside) == 1 &&
           none_of(instruction.operand_values(), IsaPred<Constant, LoadInst>);
  });
}

/// Unrolls each loop as often as `countFor` says, where that is more than 0 and no loop around it is unrolled.
bool unrollLoops(Function &function, Passes &passes, function_ref<unsigned(Loop &)> countFor) {
  auto &loops = passes.get<LoopAnalysis>(function);
  auto &evolution = passes.get<ScalarEvolutionAnalysis>(function);
  SmallVector<std::pair<Loop *, unsigned>> chosen;
  size_t size = function.getInstructionCount();
  for (Loop *loop : loops.getLoopsInPreorder()) {
    const unsigned count = chosen.empty() || !chosen.back().first->contains(loop) ? countFor(*loop) : 0;
    if (count == 0 || size + count * sizeOf(*loop) > kernelBudget) continue;
    size += count * sizeOf(*loop);
    chosen.emplace_back(loop, count);
  }

  OptimizationRemarkEmitter remarks(&function);
  bool changed = false;
  for (const auto &[loop, count] : chosen) {
    const unsigned trips = evolution.getSmallConstantTripCount(loop);
    const bool isComplete = count == evolution.getSmallConstantMaxTripCount(loop);
    const UnrollLoopOptions options{.Count = count,
                                    .Runtime = !isComplete && (trips == 0 || trips % count != 0),
                                    .AllowExpensiveTripCount = true,
                                    .SCEVExpansionBudget = 8};
    changed |=
        LoopUnrollResult::Unmodified !=
        UnrollLoop(loop, options, &loops, &evolution, &passes.get<DominatorTreeAnalysis>(function),
                   &passes.get<AssumptionAnalysis>(function), &passes.get<TargetIRAnalysis>(function), &remarks, true);
  }
  passes.forget();
  return changed;
}

} // namespace

bool unrollShortLoops(Function &kernel, Passes &passes) {
  passes.run(kernel, "loop-simplify,lcssa");
  return unrollLoops(kernel, passes, [&](Loop &loop) -> unsigned {
    auto &evolution = passes.get<ScalarEvolutionAnalysis>(kernel);
    if (!isUsuallyInnermost(loop, passes.get<DominatorTreeAnalysis>(kernel))) return tripsOfTriangle(loop, evolution);
    unsigned trips = evolution.getSmallConstantTripCount(&loop);
    // Each copy of a barrier is one more region.
    if (anyInstruction(loop, builtins::isBarrier))
      return trips <= maxStages && trips * sizeOf(loop) <= stagesBudget && changesStrides(loop) ? trips : 0;
    if (const unsigned most = evolution.getSmallConstantMaxTripCount(&loop);
        trips == 0 && most <= maxShortLength && indexesShortArray(loop))
      trips = most;
    return trips * sizeOf(loop) <= (indexesPrivateArray(loop) ? privateArrayLoopBudget : loopBudget) ? trips : 0;
  });
}

bool unrollLoopsOverMembers(Function &kernel, Passes &passes) {
  if (none_of(instructions(kernel), indexesMembers)) return false;
  passes.run(kernel, "loop-simplify,lcssa");
  return unrollLoops(kernel, passes, [&](Loop &loop) -> unsigned {
    if (!loop.isInnermost() || anyInstruction(loop, builtins::isBarrier) || !anyInstruction(loop, indexesMembers))
      return 0;
    const unsigned trips = passes.get<ScalarEvolutionAnalysis>(kernel).getSmallConstantMaxTripCount(&loop);
    return trips <= mostMemberTrips && trips * sizeOf(loop) <= memberLoopBudget ? trips : 0;
  });
}

bool unrollRowLoops(Function &region, Passes &passes, unsigned lanes) {
  passes.run(region, "loop-simplify,lcssa");
  if (passes.get<LoopAnalysis>(region).empty()) return false;
  constexpr unsigned shortestRun = 4;
  passes.canonicalize(region);
  const Structure structure(region, passes);
  const Shapes shapes(structure.order, structure.evolution, {.lanes = lanes, .speculative = true});

  // Canonical form keeps a loop's exit out of its latch, where the unroller wants it.
  SmallPtrSet<const BasicBlock *, 4> headers;
  for (const Loop *loop : structure.loops.getLoopsInPreorder()) {
    const bool walksRow = anyInstruction(*loop, [&](Instruction &access) {
      if (!isPlainAccess(access)) return false;
      Value *address = getLoadStorePointerOperand(&access);
      const auto size = static_cast<int64_t>(accessSize(access));
      const auto *walk = dyn_cast<SCEVAddRecExpr>(structure.evolution.getSCEV(address));
      const auto *step = walk && walk->getLoop() == loop ? dyn_cast<SCEVConstant>(walk->getOperand(1)) : nullptr;
      // A loop whose stores all work-items share is meant for one, as in a launch of only one.
      const int64_t stride = shapes[address].stride[X].value_or(INT32_MAX);
      const bool isOwn = std::abs(stride) > 4 * size || (stride == 0 && isa<StoreInst>(access));
      return isOwn && step && step->getAPInt().getSExtValue() == size;
    });
    const bool isStraight = loop->getNumBlocks() == 2 && !shapes.hasDivergentBranch(loop->getHeader());
    if (walksRow && isStraight && shortestRun * sizeOf(*loop) <= loopBudget) headers.insert(loop->getHeader());
  }
  if (headers.empty()) return false;

  SmallVector<BasicBlock *> latches;
  for (const BasicBlock *header : headers) latches.push_back(structure.loops.getLoopFor(header)->getLoopLatch());
  passes.forget();
  for (BasicBlock *latch : latches) TryToSimplifyUncondBranchFromEmptyBlock(latch);
  return unrollLoops(region, passes, [&](Loop &loop) {
    return headers.contains(loop.getHeader()) ? std::min<size_t>(lanes, bit_floor(loopBudget / sizeOf(loop))) : 0;
  });
}

} // namespace weft::jit
