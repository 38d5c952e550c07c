#include "jit/vectorizer/TileCode.h"

#include "builtins/group/Primitives.h"
#include "jit/vectorizer/Accesses.h"
#include "jit/vectorizer/LaneByLane.h"
#include "jit/vectorizer/Linearizer.h"
#include "jit/vectorizer/SubGroupMeetings.h"
#include "jit/vectorizer/Widen.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::jit {

TileCode::TileCode(const Structure &region, const Tile &tile, abi::CpuLevel cpu, Effort effort)
    : region(region), tile(tile), cpu(cpu), shapes(region.order, region.evolution, tile),
      accesses(planAccesses(region, shapes, tile, cpu, effort)), records(region, shapes) {
  records.findIn(accesses);
  const auto isTakenApart = [&](const Instruction *anchor) { return !records.contains(anchor); };
  if (planForShuffles(accesses, shapes, tile, cpu, effort, isTakenApart)) records.findIn(accesses);
}

TileCode::Method TileCode::methodFor(const Instruction &instruction) const {
  if (isa<AssumeInst, NoAliasScopeDeclInst>(instruction)) return Method::Dropped;
  if (isPlainAccess(instruction)) return accesses.contains(&instruction) ? Method::Access : Method::Dropped;
  if (builtins::isSubGroupMeeting(instruction)) return Method::SubGroupMeeting;
  const Shape &shape = shapes[&instruction];
  if (shape.isUniform() || (shape.hasScalarForm() && !instruction.mayReadOrWriteMemory()) || isWidenable(instruction))
    return Method::Computed;
  return Method::LaneByLane;
}

double TileCode::vectorsFor(Type *type) const {
  const uint64_t bits = type->isSized() ? region.function.getDataLayout().getTypeSizeInBits(type) : 32;
  return std::max(1.0, double(bits) * tile.lanes / abi::vectorBits(cpu));
}

const Instruction *TileCode::findObstacle() const {
  const auto isScalar = [](Type *type) { return VectorType::isValidElementType(type); };
  for (const Instruction &instruction : instructions(region.function)) {
    if (shapes[&instruction].isUniform() && !builtins::isSubGroupMeeting(instruction)) continue;
    // A call may return a struct of scalars, as long as it is only taken apart.
    Type *type = instruction.getType();
    const bool returnsStruct =
        isa<CallInst, AtomicCmpXchgInst>(instruction) && type->isStructTy() && all_of(type->subtypes(), isScalar);
    if (!type->isVoidTy() && !isScalar(type) && !returnsStruct) return &instruction;
    const auto takesScalar = [&](const Value *operand) {
      return isScalar(operand->getType()) || operand->getType()->isLabelTy();
    };
    if (!isa<ExtractValueInst>(instruction) && !all_of(instruction.operand_values(), takesScalar)) return &instruction;
  }
  return nullptr;
}

void TileCode::emit(TileValues &values, const Mask &start, Value *spare) const {
  linearize(region, records, values, start, [&](Instruction &instruction, const Mask &mask) {
    values.builder.SetCurrentDebugLocation(instruction.getDebugLoc());
    switch (methodFor(instruction)) {
    case Method::Dropped: return;
    case Method::Access:
      return emitAccess(accesses.at(&instruction), records.contains(&instruction), values, mask, cpu, spare);
    case Method::Computed:
      return records.contains(&instruction) ? records.compute(instruction, values) : values.compute(instruction);
    case Method::SubGroupMeeting: return emitSubGroupMeeting(cast<CallInst>(instruction), values, mask, cpu);
    case Method::LaneByLane: return emitLaneByLane(instruction, values, mask);
    }
  });
  values.builder.SetCurrentDebugLocation({});
}

} // namespace weft::jit
