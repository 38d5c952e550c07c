#include "jit/analysis/Shapes.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Polling.h"
#include "jit/analysis/Strides.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>

#include <cmath>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::Meeting;
using builtins::State;

Shape shapeOfState(builtins::StateRead read, const Tile &tile, bool wholeGroup) {
  const bool isId = read.state == State::LocalId || read.state == State::GlobalId;
  const bool isSlot = read.state == State::Slot || read.state == State::LinearId;
  if (wholeGroup) return Shape::varying(isId || isSlot, false);

  Shape shape;
  if (isSlot) shape.stride = {1, tile.slotPitch};
  if (isId && read.dimension < 2) shape.stride[read.dimension] = 1;
  if (tile.rows == 1) shape.stride[Y] = 0;
  shape.varies = {shape.stride[X] != 0, shape.stride[Y] != 0};
  return shape;
}

/// A tile with sub-group operations is one sub-group.
bool isSameForSubGroup(const Instruction &call, Meeting meeting, bool uniformLane) {
  if (meeting != Meeting::SubGroupCombine) return meeting == Meeting::Ballot || uniformLane;
  const builtins::Combination how = builtins::combinationOf(&call);
  return how.mode == builtins::Combination::Mode::Reduce && how.cluster == 0;
}

/// A mask that wraps an index around keeps its line in most tiles. One that is only compared picks a bit, and doesn't.
bool testsBit(const Instruction &instruction) {
  return instruction.getOpcode() == Instruction::And && !isa<Constant>(instruction.getOperand(1)) &&
         all_of(instruction.users(), IsaPred<ICmpInst>);
}

} // namespace

bool isArithmetic(const Instruction &instruction) {
  return isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst, GetElementPtrInst, MinMaxIntrinsic>(
             instruction) &&
         instruction.getType()->isIntOrPtrTy();
}

Shapes::Shapes(const BlockOrder &order, ScalarEvolution &ranges, const Tile &tile)
    : order(order), ranges(&ranges), tile(tile), deferred(order) {
  findEarlyValues();
  findSteeringValues();
  solve();
}

Shapes::Shapes(const BlockOrder &order)
    : order(order), loadsVary(pollsMemory(*order.blocks()[0]->getParent())), deferred(order) {
  solve();
}

const Shape &Shapes::operator[](const Value *value) const {
  static constexpr Shape uniform;
  const auto found = shapes.find(value);
  return found == shapes.end() ? uniform : found->second;
}

ConstantRange Shapes::rangeOf(Value *value) const {
  // Scalar evolution takes a remainder for a difference, and so loses its bound.
  const auto byBits = ConstantRange::fromKnownBits(computeKnownBits(value, ranges->getDataLayout()), true);
  return ranges->getSignedRange(ranges->getSCEV(value)).intersectWith(byBits, ConstantRange::Signed);
}

unsigned Shapes::trailingZerosOf(Value *value) const { return ranges->getMinTrailingZeros(ranges->getSCEV(value)); }

bool Shapes::hasDivergentBranch(const BasicBlock *block) const {
  const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
  return branch && branch->isConditional() && !(*this)[branch->getCondition()].isUniform();
}

bool Shapes::hasDivergentExit(const Loop &loop) const {
  SmallVector<BasicBlock *> exiting;
  loop.getExitingBlocks(exiting);
  return any_of(exiting, [&](const BasicBlock *block) { return hasDivergentBranch(block); });
}

std::vector<Instruction *> Shapes::entryAssumptions() const {
  std::vector<Instruction *> result;
  for (BasicBlock *block : order.blocks())
    for (Instruction &instruction : *block)
      if (const Shape &shape = (*this)[&instruction]; (shape.assumed[X] || shape.assumed[Y]) && !shape.conditional)
        result.push_back(&instruction);
  return result;
}

double Shapes::shareOfMisfits() const {
  double fitting = 1;
  for (const Axis axis : axes) {
    double shortest = INFINITY; // From one break to the next, in work-items.
    unsigned borders = 0;
    for (Instruction *instruction : entryAssumptions()) {
      if (!(*this)[instruction].assumed[axis] || isa<CastInst, SelectInst>(instruction)) continue;
      // Bounds on the local id mostly fall between tiles, but a work-item that is singled out is within one.
      const auto *test = dyn_cast<ICmpInst>(instruction);
      if (!early.lookup(instruction) && !(test && test->isEquality())) continue;
      Value *line = instruction->getOperand((*this)[instruction->getOperand(0)].varies[axis] ? 0 : 1);
      const auto *period = instruction->isIntDivRem() ? dyn_cast<ConstantInt>(instruction->getOperand(1)) : nullptr;
      const ConstantRange range = rangeOf(line);
      double length = range.getSignedMax().signedRoundToDouble() - range.getSignedMin().signedRoundToDouble() + 1;
      if (period && period->getZExtValue() % tile.extent(axis) != 0) length = period->getValue().roundToDouble();
      shortest = std::min(shortest, length / std::abs(*(*this)[line].stride[axis]));
      borders += isa<ICmpInst, MinMaxIntrinsic>(instruction);
    }
    fitting *= 1 - std::min(1.0, std::clamp(borders, 1U, 2U) * tile.extent(axis) / shortest);
  }
  return 1 - fitting;
}

void Shapes::findEarlyValues() {
  bool memoryIsAsAtEntry = true;
  for (const BasicBlock *block : order.blocks()) {
    for (const Instruction &instruction : *block) {
      memoryIsAsAtEntry &= block->isEntryBlock() && !instruction.mayHaveSideEffects();
      if (const auto read = builtins::asStateRead(&instruction)) {
        early[&instruction] = is_contained({State::GlobalId, State::GroupId, State::GroupStart}, read->state);
        continue;
      }
      // A load is early if it is sure to happen, at an address that no id goes into: a struct argument's member, say.
      const auto *load = dyn_cast<LoadInst>(&instruction);
      const bool isEarlyLoad =
          load && memoryIsAsAtEntry && !isa<Instruction>(load->getPointerOperand()->stripInBoundsConstantOffsets());
      const auto isEarly = [&](const Use &operand) { return !isa<Instruction>(operand) || early.contains(operand); };
      if ((isEarlyLoad || isArithmetic(instruction)) && all_of(instruction.operands(), isEarly)) {
        const bool byGroup = any_of(instruction.operands(), [&](const Use &operand) { return early.lookup(operand); });
        early[&instruction] = byGroup;
      }
    }
  }
}

void Shapes::findSteeringValues() {
  SmallVector<const Value *> work;
  for (const BasicBlock *block : order.blocks()) {
    for (const Instruction &instruction : *block)
      if (const Value *address = getLoadStorePointerOperand(&instruction)) work.push_back(address);
    if (const auto *branch = dyn_cast<BranchInst>(block->getTerminator()); branch && branch->isConditional())
      work.push_back(branch->getCondition());
  }
  while (!work.empty()) {
    const auto *instruction = dyn_cast<Instruction>(work.pop_back_val());
    if (instruction &&
        (isArithmetic(*instruction) || isa<PHINode>(instruction) || builtins::isHoldsSurely(*instruction)) &&
        steering.insert(instruction).second)
      append_range(work, instruction->operand_values());
  }
}

void Shapes::solve() {
  for (bool changed = true; changed;) {
    changed = false;
    for (const BasicBlock *block : order.blocks()) {
      for (const Instruction &instruction : *block) {
        const Shape shape = shapeOf(instruction);
        const auto [known, isNew] = shapes.try_emplace(&instruction, shape);
        changed |= isNew || std::exchange(known->second, shape) != shape;
      }
      changed |= deferred.propagate(block, hasDivergentBranch(block));
    }
  }
}

Shape Shapes::shapeOfPhi(const PHINode &phi) const {
  if (deferred.isDivergentJoin(phi.getParent())) return varyingEverywhere();

  std::optional<Shape> result;
  const auto join = [&](const Shape &incoming) {
    if (!result) result = Shape{.varies = incoming.varies, .stride = incoming.stride};
    for (const Axis axis : axes) {
      result->varies[axis] |= incoming.varies[axis];
      if (result->stride[axis] != incoming.stride[axis] || (axis == X && incoming.conditional))
        result->stride[axis].reset();
    }
  };
  if (shapes.contains(&phi)) join(shapes.at(&phi));
  for (const Value *incoming : phi.incoming_values())
    if (!isa<UndefValue>(incoming) && (!isa<Instruction>(incoming) || shapes.contains(incoming)))
      join((*this)[incoming]);
  if (!result) return {};
  return result->hasScalarForm() ? *result : Shape::varying(true, result->varies[Y]);
}

/// For the instructions whose shape doesn't follow from their operands'.
std::optional<Shape> Shapes::shapeOfSource(const Instruction &instruction) const {
  if (const auto read = builtins::asStateRead(&instruction)) return shapeOfState(*read, tile, !ranges);
  if (const std::optional<Meeting> meeting = builtins::asMeeting(&instruction)) {
    if (*meeting == Meeting::Barrier) return Shape();
    if (*meeting == Meeting::GroupCombine)
      return Shape::varying(builtins::combinationOf(&instruction).mode != builtins::Combination::Mode::Reduce, false);
    const bool uniformLane = *meeting == Meeting::Shuffle && (*this)[instruction.getOperand(1)].isUniform();
    return Shape::varying(!ranges || !isSameForSubGroup(instruction, *meeting, uniformLane), false);
  }
  if (isa<FenceInst, AssumeInst, NoAliasScopeDeclInst>(instruction) || builtins::isHoldsSurely(instruction))
    return Shape();
  // Each work-item makes its own, even with the same operands as the others.
  const bool isOwn = isa<AllocaInst>(instruction) || instruction.isAtomic() || instruction.isVolatile() ||
                     (isa<CallInst>(instruction) && instruction.mayHaveSideEffects()) ||
                     (loadsVary && isa<LoadInst>(instruction));
  return isOwn ? std::optional(varyingEverywhere()) : std::nullopt;
}

Shape Shapes::shapeOf(const Instruction &instruction) const {
  if (const auto *phi = dyn_cast<PHINode>(&instruction)) return shapeOfPhi(*phi);
  if (const std::optional<Shape> shape = shapeOfSource(instruction)) return *shape;

  const auto anyOperand = [&](auto test) {
    return any_of(instruction.operands(), [&](const Use &operand) { return test((*this)[operand]); });
  };
  Shape shape = Shape::varying(anyOperand([](const Shape &operand) { return operand.varies[X]; }),
                               anyOperand([](const Shape &operand) { return operand.varies[Y]; }));
  if (!ranges || !isArithmetic(instruction)) return shape;

  shape.conditional = anyOperand([](const Shape &operand) { return operand.conditional; });
  for (const Axis axis : axes) {
    if (shape.varies[axis] && !anyOperand([&](const Shape &operand) { return !operand.stride[axis]; }))
      findStride(instruction, axis, shape);
    if (!shape.hasScalarForm()) {
      shape = Shape::varying(true, shape.varies[Y]);
      shape.comparesHalves = isa<ICmpInst>(instruction) && all_of(instruction.operands(), [&](Value *operand) {
                               return operand->getType()->isIntegerTy(64) && (*this)[operand].isLinear() &&
                                      rangeOf(operand).getMinSignedBits() <= 32;
                             });
      return shape;
    }
    if (shape.stride[axis] == 0 && !shape.conditional) shape.varies[axis] = false;
  }
  return shape;
}

void Shapes::findStride(const Instruction &instruction, Axis axis, Shape &shape) const {
  if (findStrideOfParallels(instruction, axis, shape)) return;
  const std::optional<Step> step =
      findStep(instruction, tile.extent(axis), [&](const Value *operand) { return *(*this)[operand].stride[axis]; });
  if (!step) return;

  const bool isExtension = step->needs == Step::Needs::NoWrap && isa<CastInst>(instruction);
  if (step->needs != Step::Needs::Nothing && !(isExtension && cannotWrap(instruction, shape))) {
    const bool isEarly = early.contains(&instruction);
    // A bound on the local id that falls within the group falls within every tile, if the tile is the group.
    const bool isLikely = step->needs == Step::Needs::NoWrap || !isEarly || early.at(&instruction) ||
                          tile.repeats[axis] || isa<BinaryOperator>(instruction);
    const bool testedAtEntry = tile.speculative && isEarly && !shape.conditional;
    // A test in place chooses between two forms of a memory access, which is no help to a branch.
    const bool testedInPlace =
        axis == X && (!isa<ICmpInst>(instruction) || all_of(instruction.users(), IsaPred<SelectInst>));
    if (!steering.contains(&instruction) || testsBit(instruction) || !isLikely || !(testedAtEntry || testedInPlace))
      return;
    shape.assumed[axis] = true;
    shape.conditional |= !testedAtEntry;
  }
  shape.stride[axis] = step->stride;
}

/// Two lines with the same stride compare alike in all lanes, as in a loop from `x - r` to `x + r`.
bool Shapes::findStrideOfParallels(const Instruction &instruction, Axis axis, Shape &shape) const {
  if (!isa<ICmpInst, MinMaxIntrinsic>(instruction)) return false;
  const std::array operands = {instruction.getOperand(0), instruction.getOperand(1)};
  const int64_t stride = *(*this)[operands[0]].stride[axis];
  if (stride == 0 || stride != (*this)[operands[1]].stride[axis]) return false;

  const auto *test = dyn_cast<ICmpInst>(&instruction);
  if (!test || !test->isEquality()) {
    const auto isSmall = [&](Value *operand) {
      const ConstantRange range = rangeOf(operand);
      return range.getMinSignedBits() + 2 <= range.getBitWidth() &&
             (readsAsSigned(instruction) || range.isAllNonNegative());
    };
    if (!operands[0]->getType()->isIntegerTy() || !all_of(operands, isSmall)) return false;
    shape.comparesDistance = true;
  }
  shape.stride[axis] = test ? 0 : stride;
  return true;
}

/// Whether the values that active lanes can have are so far from the ends of their type that no line through one of
/// them wraps within a tile.
bool Shapes::cannotWrap(const Instruction &extension, Shape &shape) const {
  Value *operand = extension.getOperand(0);
  const ConstantRange range = rangeOf(operand);
  if (isa<ZExtInst>(extension)) {
    shape.extendsSign = extension.hasNonNeg() || range.isAllNonNegative();
    if (!shape.extendsSign) return false;
  }
  int64_t reach = 0;
  for (const Axis axis : axes) reach += std::abs((*this)[operand].stride[axis].value_or(0)) * tile.extent(axis);
  const unsigned bits = range.getBitWidth();
  return range.getSignedMin().sge(minIntN(bits) + reach) && range.getSignedMax().sle(maxIntN(bits) - reach);
}

} // namespace weft::jit
