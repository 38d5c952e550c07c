#include "jit/vectorizer/LaneByLane.h"

#include "builtins/group/Combine.h"
#include "jit/vectorizer/Widen.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::Combination;

/// For parts that share the address.
void emitCombinedAtomic(AtomicRMWInst &atomic, TileValues &values, ArrayRef<Part> parts, const Mask &mask) {
  IRBuilderBase &builder = values.builder;
  const Combination::Operation operation = *builtins::operationOf(atomic.getOperation());
  Constant *identity = builtins::identityOf(operation, widenType(atomic.getType(), values.tile.lanes));
  Values operands;
  Value *all = identity;
  for (const Part part : parts) {
    Value *own = values.vector(atomic.getValOperand(), part);
    operands.push_back(mask.isFull() ? own : builder.CreateSelect(mask[part], own, identity));
    all = builtins::combine(builder, operation, all, operands.back());
  }
  const auto totalOf = [&](Value *vector) {
    return builder.CreateExtractElement(builtins::combineLanes(builder, {operation}, vector), uint64_t(0));
  };
  const auto update = [&]() -> Values {
    return {copyWith(builder, atomic, {values.scalar(atomic.getPointerOperand(), parts[0].row), totalOf(all)})};
  };
  Value *active = mask.covering(builder, parts[0], values.shapes[atomic.getPointerOperand()]);
  Value *old = emitChoice(builder, "atomic", active ? anyLane(builder, active) : builder.getTrue(), update,
                          [&] { return Values{PoisonValue::get(atomic.getType())}; })[0];
  if (atomic.use_empty()) return;

  const auto apply = [&](Value *before, Value *operand) {
    return atomic.getOperation() == AtomicRMWInst::Sub ? builder.CreateSub(before, operand)
                                                       : builtins::combine(builder, operation, before, operand);
  };
  for (const auto [part, own] : zip(parts, operands)) {
    Value *earlier = builtins::combineLanes(builder, {operation, Combination::Mode::ExclusiveScan}, own);
    values.define(&atomic, part, apply(builder.CreateVectorSplat(values.tile.lanes, old), earlier));
    old = apply(old, totalOf(own));
  }
}

/// No other thread sees the memory, and no two lanes share an element.
Value *emitContiguousUpdate(AtomicRMWInst &atomic, TileValues &values, Part part, Value *active) {
  IRBuilderBase &builder = values.builder;
  Value *address = values.lane(atomic.getPointerOperand(), part, builder.getInt32(0));
  Type *type = widenType(atomic.getType(), values.tile.lanes);
  if (!active) active = Constant::getAllOnesValue(type->getWithNewType(builder.getInt1Ty()));
  Value *old = builder.CreateMaskedLoad(type, address, Align(1), active);
  Value *updated =
      buildAtomicRMWValue(atomic.getOperation(), builder, old, values.vector(atomic.getValOperand(), part));
  builder.CreateMaskedStore(updated, address, Align(1), active);
  return old;
}

Value *insertLane(IRBuilderBase &builder, Value *vector, Value *scalar, Value *lane) {
  if (!scalar->getType()->isStructTy()) return builder.CreateInsertElement(vector, scalar, lane);
  for (unsigned index = 0; index < scalar->getType()->getStructNumElements(); ++index) {
    Value *member =
        insertLane(builder, builder.CreateExtractValue(vector, index), builder.CreateExtractValue(scalar, index), lane);
    vector = builder.CreateInsertValue(vector, member, index);
  }
  return vector;
}

Value *emitLoopOverLanes(Instruction &instruction, TileValues &values, Part part, Value *active, Value *noResults) {
  IRBuilderBase &builder = values.builder;
  Value *bits = active ? laneBits(builder, active) : builder.getInt(APInt::getAllOnes(values.tile.lanes));
  bits = builder.CreateZExt(bits, builder.getInt64Ty());
  AllocaInst *left = createVariable(builder, bits->getType(), "lanes");
  AllocaInst *results = noResults ? createVariable(builder, noResults->getType()) : nullptr;
  builder.CreateStore(bits, left);
  if (results) builder.CreateStore(noResults, results);

  BasicBlock *body = appendBlock(builder, "lane");
  BasicBlock *after = appendBlock(builder, "lane.end");
  Instruction *beforeLoop = builder.CreateCondBr(builder.CreateIsNotNull(bits), body, after);
  builder.SetInsertPoint(body);
  bits = loadVariable(builder, left);
  Value *lane = builder.CreateZExtOrTrunc(builder.CreateBinaryIntrinsic(Intrinsic::cttz, bits, builder.getTrue()),
                                          builder.getInt32Ty());
  Values operands = operandsOf(instruction);
  for (Value *&operand : operands) operand = values.lane(operand, part, lane, beforeLoop);
  Value *result = copyWith(builder, instruction, operands);
  if (results) builder.CreateStore(insertLane(builder, loadVariable(builder, results), result, lane), results);
  bits = builder.CreateAnd(bits, values.offset(bits, -1));
  builder.CreateStore(bits, left);
  builder.CreateCondBr(builder.CreateIsNotNull(bits), body, after);
  builder.SetInsertPoint(after);
  return results ? loadVariable(builder, results) : nullptr;
}

/// A locked update waits for its line before the next one starts, so all of a vector's are sent for first.
void claimLines(AtomicRMWInst &atomic, TileValues &values, Part part) {
  IRBuilderBase &builder = values.builder;
  Value *pointer = atomic.getPointerOperand();
  if (atomic.getSyncScopeID() == SyncScope::SingleThread || values.shapes[pointer].hasScalarForm()) return;
  for (unsigned lane = 0; lane < values.tile.lanes; ++lane) {
    Value *address = builder.CreateFreeze(values.lane(pointer, part, builder.getInt32(lane)));
    Value *forWriting = builder.getInt32(1), *intoAllCaches = builder.getInt32(3), *asData = builder.getInt32(1);
    builder.CreateIntrinsic(Intrinsic::prefetch, address->getType(), {address, forWriting, intoAllCaches, asData});
  }
}

/// Most relaxed minima and maxima change nothing, and for those a load is as good as the locked update.
Value *emitFilteredExtremum(AtomicRMWInst &atomic, Combination::Operation operation, TileValues &values, Part part,
                            Value *active) {
  IRBuilderBase &builder = values.builder;
  Value *operands = values.vector(atomic.getValOperand(), part);
  Value *pointer = atomic.getPointerOperand(), *seen = operands;
  if (active)
    seen = builder.CreateMaskedGather(seen->getType(), values.vector(pointer, part), atomic.getAlign(), active, seen);
  for (unsigned lane = 0; !active && lane < values.tile.lanes; ++lane) {
    Value *address = values.lane(pointer, part, builder.getInt32(lane));
    seen = builder.CreateInsertElement(seen, builder.CreateLoad(atomic.getType(), address), lane);
  }
  Value *changes = builder.CreateICmpNE(builtins::combine(builder, operation, seen, operands), seen);
  return emitLoopOverLanes(atomic, values, part, changes, atomic.use_empty() ? nullptr : seen);
}

bool isRelaxedGlobalExtremum(const AtomicRMWInst &atomic) {
  return is_contained({AtomicRMWInst::Min, AtomicRMWInst::Max, AtomicRMWInst::UMin, AtomicRMWInst::UMax},
                      atomic.getOperation()) &&
         atomic.getOrdering() == AtomicOrdering::Monotonic && atomic.getSyncScopeID() != SyncScope::SingleThread;
}

} // namespace

bool isContiguousUpdate(const Instruction &instruction, const Shapes &shapes) {
  const auto *atomic = dyn_cast<AtomicRMWInst>(&instruction);
  if (!atomic || atomic->getSyncScopeID() != SyncScope::SingleThread) return false;
  const Shape &address = shapes[atomic->getPointerOperand()];
  return address.isLinear() &&
         std::cmp_equal(*address.stride[X],
                        atomic->getDataLayout().getTypeAllocSize(atomic->getType()).getFixedValue());
}

bool isCombinedUpdate(const Instruction &instruction, const Shapes &shapes) {
  const auto *atomic = dyn_cast<AtomicRMWInst>(&instruction);
  return atomic && !shapes[atomic->getPointerOperand()].varies[X] && builtins::operationOf(atomic->getOperation());
}

void emitLaneByLane(Instruction &instruction, TileValues &values, const Mask &mask) {
  auto *atomic = dyn_cast<AtomicRMWInst>(&instruction);
  if (isCombinedUpdate(instruction, values.shapes)) {
    const SmallVector<Part> parts = allParts(values.tile);
    const size_t count = values.shapes[atomic->getPointerOperand()].varies[Y] ? values.tile.columns : parts.size();
    for (size_t first = 0; first < parts.size(); first += count)
      emitCombinedAtomic(*atomic, values, ArrayRef(parts).slice(first, count), mask);
    return;
  }
  const Shape &shape = values.shapes[&instruction];

  for (const Part part : partsOf(values.tile, shape)) {
    Value *active = mask.covering(values.builder, part, shape);
    Value *results =
        instruction.use_empty() ? nullptr : PoisonValue::get(widenType(instruction.getType(), values.tile.lanes));
    if (isContiguousUpdate(instruction, values.shapes)) {
      results = emitContiguousUpdate(*atomic, values, part, active);
    } else if (atomic && isRelaxedGlobalExtremum(*atomic)) {
      results = emitFilteredExtremum(*atomic, *builtins::operationOf(atomic->getOperation()), values, part, active);
    } else {
      if (atomic && values.tile.speculative) claimLines(*atomic, values, part);
      results = emitLoopOverLanes(instruction, values, part, active, results);
    }
    if (results && shape.hasScalarForm()) {
      Value *lane = active ? values.builder.CreateBinaryIntrinsic(Intrinsic::cttz, laneBits(values.builder, active),
                                                                  values.builder.getFalse())
                           : values.builder.getInt32(0);
      results = values.builder.CreateExtractElement(results, lane);
    }
    values.define(&instruction, part, results);
  }
}

} // namespace weft::jit
