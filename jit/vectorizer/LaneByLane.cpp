#include "jit/vectorizer/LaneByLane.h"

#include "builtins/group/Combine.h"
#include "jit/vectorizer/Widen.h"

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::Combination;

std::optional<Combination::Operation> operationOf(const AtomicRMWInst &atomic) {
  switch (atomic.getOperation()) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub: return Combination::Operation::Add;
  case AtomicRMWInst::And: return Combination::Operation::And;
  case AtomicRMWInst::Or: return Combination::Operation::Or;
  case AtomicRMWInst::Xor: return Combination::Operation::Xor;
  case AtomicRMWInst::Min: return Combination::Operation::SignedMin;
  case AtomicRMWInst::Max: return Combination::Operation::SignedMax;
  case AtomicRMWInst::UMin: return Combination::Operation::UnsignedMin;
  case AtomicRMWInst::UMax: return Combination::Operation::UnsignedMax;
  default: return std::nullopt;
  }
}

Value *emitCombinedAtomic(AtomicRMWInst &atomic, Combination::Operation operation, TileValues &values, Part part,
                          Value *active) {
  IRBuilderBase &builder = values.builder;
  Value *operands = values.vector(atomic.getValOperand(), part);
  if (active) operands = builder.CreateSelect(active, operands, builtins::identityOf(operation, operands->getType()));
  const auto update = [&]() -> Values {
    Value *total = builder.CreateExtractElement(builtins::combineLanes(builder, {operation}, operands), uint64_t(0));
    return {copyWith(builder, atomic, {values.scalar(atomic.getPointerOperand(), part.row), total})};
  };
  Value *old = emitChoice(builder, "atomic", active ? anyLane(builder, active) : builder.getTrue(), update,
                          [&] { return Values{PoisonValue::get(atomic.getType())}; })[0];
  old = builder.CreateVectorSplat(values.tile.lanes, old);
  Value *earlier = builtins::combineLanes(builder, {operation, Combination::Mode::ExclusiveScan}, operands);
  return atomic.getOperation() == AtomicRMWInst::Sub ? builder.CreateSub(old, earlier)
                                                     : builtins::combine(builder, operation, old, earlier);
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

/// Returns `results` with the lane's own put in. It is null where nobody wants them.
Value *emitLane(Instruction &instruction, TileValues &values, Part part, Value *lane, Value *results) {
  Values operands = operandsOf(instruction);
  for (Value *&operand : operands) operand = values.lane(operand, part, lane);
  Value *result = copyWith(values.builder, instruction, operands);
  return results ? insertLane(values.builder, results, result, lane) : nullptr;
}

Value *emitLoopOverLanes(Instruction &instruction, TileValues &values, Part part, Value *active, Value *noResults) {
  IRBuilderBase &builder = values.builder;
  Value *bits = active ? laneBits(builder, active) : builder.getInt(APInt::getAllOnes(values.tile.lanes));
  AllocaInst *left = createVariable(builder, bits->getType(), "lanes");
  AllocaInst *results = noResults ? createVariable(builder, noResults->getType()) : nullptr;
  builder.CreateStore(bits, left);
  if (results) builder.CreateStore(noResults, results);

  BasicBlock *body = appendBlock(builder, "lane");
  BasicBlock *after = appendBlock(builder, "lane.end");
  builder.CreateCondBr(builder.CreateIsNotNull(bits), body, after);
  builder.SetInsertPoint(body);
  bits = loadVariable(builder, left);
  Value *lane = builder.CreateZExtOrTrunc(builder.CreateBinaryIntrinsic(Intrinsic::cttz, bits, builder.getTrue()),
                                          builder.getInt32Ty());
  if (Value *updated = emitLane(instruction, values, part, lane, results ? loadVariable(builder, results) : nullptr))
    builder.CreateStore(updated, results);
  bits = builder.CreateAnd(bits, values.offset(bits, -1));
  builder.CreateStore(bits, left);
  builder.CreateCondBr(builder.CreateIsNotNull(bits), body, after);
  builder.SetInsertPoint(after);
  return results ? loadVariable(builder, results) : nullptr;
}

} // namespace

void emitLaneByLane(Instruction &instruction, TileValues &values, const Mask &mask) {
  auto *atomic = dyn_cast<AtomicRMWInst>(&instruction);
  const auto operation =
      atomic && !values.shapes[atomic->getPointerOperand()].varies[X] ? operationOf(*atomic) : std::nullopt;
  const Shape &shape = values.shapes[&instruction];

  for (const Part part : partsOf(values.tile, shape)) {
    Value *active = mask.covering(values.builder, part, shape);
    Value *results =
        instruction.use_empty() ? nullptr : PoisonValue::get(widenType(instruction.getType(), values.tile.lanes));
    if (operation) {
      results = emitCombinedAtomic(*atomic, *operation, values, part, active);
    } else if (atomic && !active && atomic->getSyncScopeID() == SyncScope::SingleThread) {
      // These are so cheap that a loop around them would cost more than they do.
      for (unsigned lane = 0; lane < values.tile.lanes; ++lane)
        results = emitLane(instruction, values, part, values.builder.getInt32(lane), results);
    } else {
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
