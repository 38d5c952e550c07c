#include "jit/regions/MergeAtomics.h"

#include "jit/analysis/Addresses.h"
#include "jit/vectorizer/Mask.h"

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::State;

/// A tally is cleared and searched for each range of groups, and has to share the first-level cache.
constexpr uint64_t maxTallyBytes = 16 << 10;
constexpr unsigned runLength = 16;

bool collectUpdates(Value &pointer, SmallVectorImpl<AtomicRMWInst *> &updates) {
  return allUsesThroughIndexing(pointer, [&](Use &use) {
    auto *update = dyn_cast<AtomicRMWInst>(use.getUser());
    if (!update || !update->use_empty() || !update->getType()->isIntegerTy() ||
        !builtins::operationOf(update->getOperation()))
      return false;
    updates.push_back(update);
    return update->getOperation() == updates[0]->getOperation() && update->getType() == updates[0]->getType();
  });
}

Constant *identityOf(const Tally &tally, Type *type) {
  return builtins::identityOf(*builtins::operationOf(tally.operation), type);
}

Value *offsetOf(IRBuilderBase &builder, Value *pointer) {
  auto *step = dyn_cast<GetElementPtrInst>(pointer);
  if (!step) return builder.getInt64(0);
  Value *before = offsetOf(builder, step->getPointerOperand());
  return builder.CreateAdd(emitGEPOffset(&builder, step->getDataLayout(), step), before);
}

void redirect(AtomicRMWInst &update, const Tally &tally, bool alwaysFits) {
  IRBuilder<> builder(&update);
  Value *offset = offsetOf(builder, update.getPointerOperand());
  AtomicRMWInst *merged = &update;
  if (!alwaysFits) {
    Instruction *inside = nullptr, *outside = nullptr;
    Value *fits = builder.CreateICmpULT(offset, builder.getInt64(tally.length * tally.type->getBitWidth() / 8));
    SplitBlockAndInsertIfThenElse(fits, &update, &inside, &outside);
    update.moveBefore(outside->getIterator());
    builder.SetInsertPoint(inside);
    merged = builder.Insert(cast<AtomicRMWInst>(update.clone()));
    builder.SetInsertPoint(merged);
  }
  Value *start = builder.CreatePtrAdd(builtins::readState(builder, State::LocalMemory), builder.getInt64(tally.offset));
  merged->setOperand(AtomicRMWInst::getPointerOperandIndex(), builder.CreatePtrAdd(start, offset));
  merged->setSyncScopeID(SyncScope::SingleThread);
}

Value *elementOf(IRBuilderBase &builder, const GroupState &state, const Tally &tally, Value *index) {
  return builder.CreateGEP(tally.type,
                           builder.CreatePtrAdd(state.get(State::LocalMemory), builder.getInt64(tally.offset)), index);
}

} // namespace

std::vector<Tally> mergeAtomics(Function &kernel, const abi::KernelInfo &info, Passes &passes, Scratch &scratch) {
  std::vector<Tally> tallies;
  for (Argument &buffer : kernel.args()) {
    SmallVector<AtomicRMWInst *> updates;
    if (info.parameters[buffer.getArgNo()].kind != abi::Parameter::Kind::Global || !collectUpdates(buffer, updates) ||
        updates.empty())
      continue;
    auto &evolution = passes.get<ScalarEvolutionAnalysis>(kernel);
    uint64_t furthest = 0;
    for (AtomicRMWInst *update : updates) {
      const SCEV *offset = evolution.removePointerBase(evolution.getSCEV(update->getPointerOperand()));
      furthest = std::max(furthest, evolution.getUnsignedRangeMax(offset).getLimitedValue());
    }
    passes.forget();
    // A known bound is one that the updates are likely to reach, and then most would miss the tally.
    if (furthest >= 2 * maxTallyBytes && furthest < INT32_MAX) continue;
    furthest = std::min(furthest, maxTallyBytes);

    auto *type = cast<IntegerType>(updates[0]->getType());
    const uint64_t bytes = std::min(alignTo(furthest + 1, abi::maxAlignment), maxTallyBytes);
    tallies.push_back({buffer.getArgNo(), updates[0]->getOperation(), type, scratch.localVariableBytes,
                       8 * bytes / type->getBitWidth()});
    scratch.localVariableBytes += bytes;
    for (AtomicRMWInst *update : updates) redirect(*update, tallies.back(), furthest < maxTallyBytes);
  }
  return tallies;
}

void emitClearing(IRBuilderBase &builder, const GroupState &state, const Tally &tally) {
  emitLoop(builder, "clear", builder.getInt64(0), builder.getInt64(tally.length), runLength, [&](Value *first) {
    builder.CreateAlignedStore(identityOf(tally, FixedVectorType::get(tally.type, runLength)),
                               elementOf(builder, state, tally, first), Align(1));
  });
}

void emitFlush(IRBuilderBase &builder, const GroupState &state, const Tally &tally) {
  // A tally of subtractions holds the negative of their sum.
  const auto operation = tally.operation == AtomicRMWInst::Sub ? AtomicRMWInst::Add : tally.operation;
  const auto flushElement = [&](Value *index) {
    Value *total = builder.CreateLoad(tally.type, elementOf(builder, state, tally, index));
    emitIf(builder, "counted", builder.CreateICmpNE(total, identityOf(tally, tally.type)), [&] {
      builder.CreateAtomicRMW(operation, builder.CreateGEP(tally.type, state.argument(tally.parameter), index), total,
                              {}, AtomicOrdering::Monotonic);
    });
  };
  emitLoop(builder, "flush", builder.getInt64(0), builder.getInt64(tally.length), runLength, [&](Value *first) {
    Value *run = builder.CreateAlignedLoad(FixedVectorType::get(tally.type, runLength),
                                           elementOf(builder, state, tally, first), Align(1));
    emitIf(builder, "used", anyLane(builder, builder.CreateICmpNE(run, identityOf(tally, run->getType()))), [&] {
      emitLoop(builder, "element", first, builder.CreateAdd(first, builder.getInt64(runLength)), 1, flushElement);
    });
  });
}

} // namespace weft::jit
