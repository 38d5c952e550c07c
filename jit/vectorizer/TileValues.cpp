#include "jit/vectorizer/TileValues.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Strides.h"
#include "jit/kernel/GuardDivision.h"
#include "jit/vectorizer/Widen.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::jit {

TileValues::Key TileValues::keyOf(const Value *value, Part part) const {
  const Shape &shape = shapes[value];
  return {value, (shape.varies[Y] ? part.row : 0) * tile.columns + part.column};
}

Value *TileValues::offset(Value *value, int64_t distance) {
  if (distance == 0) return value;
  if (value->getType()->isPointerTy()) return builder.CreatePtrAdd(value, builder.getInt64(distance));
  return builder.CreateAdd(value, ConstantInt::getSigned(value->getType(), distance, true));
}

SmallVector<Part> TileValues::piecesOf(const Shape &shape) const {
  return partsOf(tile, shape.hasScalarForm() ? Shape::varying(false, !shape.stride[Y]) : shape);
}

Value *TileValues::piece(Value *value, Part part, const Shape &as) {
  return as.hasScalarForm() ? scalar(value, part.row) : vector(value, part);
}

void TileValues::define(const Value *value, Part part, Value *piece) { pieces[keyOf(value, part)] = piece; }

Value *TileValues::scalar(Value *value, unsigned row) {
  if (isa<Argument>(value)) return origin(value);
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction) return value;
  if (const std::optional<int64_t> stride = shapes[value].stride[Y]; stride && row > 0)
    return offset(scalar(value, 0), *stride * row);

  // Only the entry assumptions ask for a value before its turn.
  const Key key = keyOf(value, {row, 0});
  if (Value *known = pieces.lookup(key)) return known;
  Value *result = computeScalar(*instruction, row, false);
  return pieces[key] = result;
}

Value *TileValues::vector(Value *value, Part part) {
  const Shape &shape = shapes[value];
  if (!shape.hasScalarForm()) return pieces.at(keyOf(value, part));
  if (shape.conditional) {
    const std::pair key(keyOf(value, part), builder.GetInsertBlock());
    if (Value *known = localVectors.lookup(key)) return known;
    Value *result = computeVector(*cast<Instruction>(value), part);
    return localVectors[key] = result;
  }
  return line(scalar(value, part.row), *shape.stride[X], part);
}

Value *TileValues::line(Value *first, int64_t stride, Part part) {
  if (stride == 0) return builder.CreateVectorSplat(tile.lanes, first);
  const bool isPointer = first->getType()->isPointerTy();
  SmallVector<Constant *> steps;
  for (int64_t index = part.column * tile.lanes; steps.size() < tile.lanes; ++index)
    steps.push_back(ConstantInt::getSigned(isPointer ? builder.getInt64Ty() : first->getType(), index * stride, true));
  return isPointer ? builder.CreatePtrAdd(first, ConstantVector::get(steps))
                   : builder.CreateAdd(builder.CreateVectorSplat(tile.lanes, first), ConstantVector::get(steps));
}

Value *TileValues::lane(Value *value, Part part, Value *index, Instruction *beforeLoop) {
  const Shape &shape = shapes[value];
  if (!shape.varies[X]) return scalar(value, part.row);
  if (const auto *known = dyn_cast<ConstantInt>(index); known && shape.isLinear())
    return offset(scalar(value, part.row), *shape.stride[X] * (part.column * tile.lanes + known->getSExtValue()));

  // An index is narrower than the address that is made from it, and so cheaper to take out of its vector.
  if (isa<GetElementPtrInst, SExtInst, ZExtInst>(value) && !shape.isLinear()) {
    Values operands = operandsOf(*cast<Instruction>(value));
    for (Value *&operand : operands) operand = lane(operand, part, index, beforeLoop);
    return copyWith(builder, *cast<Instruction>(value), operands);
  }
  Type *type = value->getType();
  if (!beforeLoop || (type->isIntegerTy() && !is_contained({8U, 16U, 32U, 64U}, type->getIntegerBitWidth())))
    return builder.CreateExtractElement(vector(value, part), index);

  AllocaInst *memory = createVariable(builder, widenType(type, tile.lanes), "lanes");
  {
    const IRBuilderBase::InsertPointGuard inLoop(builder);
    builder.SetInsertPoint(beforeLoop);
    builder.CreateStore(vector(value, part), memory);
  }
  return builder.CreateLoad(type, builder.CreateGEP(type, memory, index));
}

Value *TileValues::keepsStride(Value *value, unsigned row) {
  return shapes[value].conditional ? conditions.at(keyOf(value, {row, 0})) : builder.getTrue();
}

/// The lane that the scalars are of may be inactive, so this may neither trap nor yield poison.
Value *TileValues::applyToScalars(Instruction &instruction, Values operands) {
  if (shapes[&instruction].extendsSign) return builder.CreateSExt(operands[0], instruction.getType());
  if (shapes[&instruction].comparesDistance) {
    Value *distance = builder.CreateSub(operands[0], operands[1]), *zero = Constant::getNullValue(distance->getType());
    if (const auto *test = dyn_cast<ICmpInst>(&instruction))
      return builder.CreateICmp(test->getSignedPredicate(), distance, zero);
    const Intrinsic::ID bound = cast<MinMaxIntrinsic>(instruction).isMin() ? Intrinsic::smin : Intrinsic::smax;
    return builder.CreateAdd(operands[1], builder.CreateBinaryIntrinsic(bound, distance, zero));
  }
  if (const auto *disjoint = dyn_cast<PossiblyDisjointInst>(&instruction); disjoint && disjoint->isDisjoint())
    return builder.CreateAdd(operands[0], operands[1]);
  if (instruction.isIntDivRem()) operands[1] = safeDivisor(builder, instruction.getOpcode(), operands[0], operands[1]);
  Instruction *copy = copyWith(builder, instruction, operands);
  if (!isa<LoadInst>(copy)) copy->dropPoisonGeneratingAnnotations();
  if (isa<CallInst>(copy)) copy->dropUBImplyingAttrsAndMetadata();
  return copy;
}

Value *TileValues::computeScalar(Instruction &instruction, unsigned row, bool inPlace) {
  if (builtins::asStateRead(&instruction)) return origin(&instruction);
  Values operands = operandsOf(instruction);
  if (builtins::isHoldsSurely(instruction)) return testSurely(operands[0], operands[1]);
  const bool isExact = inPlace && all_of(operands, [&](const Value *operand) { return shapes[operand].isUniform(); });
  for (Value *&operand : operands) operand = scalar(operand, row);
  return isExact ? copyWith(builder, instruction, operands) : applyToScalars(instruction, operands);
}

Value *TileValues::computeVector(Instruction &instruction, Part part) {
  if (!shapes[&instruction].comparesHalves)
    return applyToVectors(instruction, part,
                          [&](unsigned index) { return vector(instruction.getOperand(index), part); });
  Values operands = operandsOf(instruction);
  for (Value *&operand : operands)
    operand =
        line(builder.CreateTrunc(scalar(operand, part.row), builder.getInt32Ty()), *shapes[operand].stride[X], part);
  return builder.CreateICmp(cast<ICmpInst>(instruction).getPredicate(), operands[0], operands[1]);
}

Value *TileValues::applyToVectors(Instruction &instruction, Part part, function_ref<Value *(unsigned)> vectorAt) {
  Values operands = operandsOf(instruction);
  for (const auto [index, operand] : enumerate(operands))
    operand = !shapes[operand].varies[X] && prefersScalarOperand(instruction, index) ? scalar(operand, part.row)
                                                                                     : vectorAt(index);
  return widen(builder, instruction, operands, tile.lanes);
}

void TileValues::compute(Instruction &instruction) {
  const Shape &shape = shapes[&instruction];
  for (const Part part : piecesOf(shape))
    if (!pieces.contains(keyOf(&instruction, part)))
      define(&instruction, part,
             shape.hasScalarForm() ? computeScalar(instruction, part.row, true) : computeVector(instruction, part));
  if (!shape.conditional) return;

  for (const Part part : partsOf(tile, Shape::varying(false, shape.varies[Y]))) {
    Values all;
    if (shape.assumed[X]) all.push_back(builder.CreateFreeze(testAssumption(instruction, X, part.row)));
    for (Value *operand : instruction.operand_values())
      if (shapes[operand].conditional) all.push_back(keepsStride(operand, part.row));
    conditions[keyOf(&instruction, part)] = builder.CreateAnd(all);
  }
}

/// The instruction is monotonic in its linear operand as long as that doesn't wrap. So it is linear over a line of the
/// tile if its values at the two ends are as far apart as the stride says.
Value *TileValues::testAssumption(Instruction &instruction, Axis axis, unsigned row) {
  Values operands = operandsOf(instruction);
  const size_t linear =
      find_if(operands, [&](const Value *operand) { return shapes[operand].stride[axis] != 0; }) - operands.begin();
  const int64_t steps = tile.extent(axis) - 1;
  const int64_t span = *shapes[operands[linear]].stride[axis] * steps;
  for (Value *&operand : operands) operand = scalar(operand, row);
  if (isa<SelectInst>(instruction))
    return shapes[instruction.getOperand(1)].stride[axis] == shapes[&instruction].stride[axis]
               ? operands[0]
               : builder.CreateNot(operands[0]);

  Value *first = operands[linear];
  Type *type = first->getType();
  if (const auto *compare = dyn_cast<ICmpInst>(&instruction); compare && compare->isEquality()) {
    Value *distance = builder.CreateSub(operands[1 - linear], offset(first, std::min<int64_t>(span, 0)));
    return builder.CreateICmpUGT(distance, ConstantInt::get(type, std::abs(span)));
  }

  const bool isSigned = readsAsSigned(instruction) || shapes[&instruction].extendsSign;
  const unsigned bits = type->getIntegerBitWidth();
  const APInt limit = span > 0 ? (isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits))
                               : (isSigned ? APInt::getSignedMinValue(bits) : APInt::getMinValue(bits));
  const CmpInst::Predicate within = span > 0 ? CmpInst::ICMP_ULE : CmpInst::ICMP_UGE;
  Value *staysInRange = builder.CreateICmp(isSigned ? ICmpInst::getSignedPredicate(within) : within, first,
                                           offset(ConstantInt::get(type, limit), -span));
  if (isa<CastInst>(instruction)) return staysInRange;

  if (instruction.getOpcode() == Instruction::And && !isa<Constant>(instruction.getOperand(1 - linear))) {
    // A mask that is not known has to keep every bit up to the highest that changes along the line.
    Value *same = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, builder.CreateXor(first, offset(first, span)),
                                                builder.getTrue());
    Value *changing = builder.CreateLShr(Constant::getAllOnesValue(type), same);
    return builder.CreateAnd(staysInRange,
                             builder.CreateICmpEQ(builder.CreateAnd(operands[1 - linear], changing), changing));
  }
  Value *expected =
      offset(applyToScalars(instruction, operands), shapes[&instruction].stride[axis].value_or(0) * steps);
  operands[linear] = offset(first, span);
  return builder.CreateAnd(staysInRange, builder.CreateICmpEQ(applyToScalars(instruction, operands), expected));
}

Value *TileValues::testSurely(Value *condition, Value *expected) {
  auto *compare = dyn_cast<ICmpInst>(condition);
  if (!compare) return builder.getFalse();
  const Shape &left = shapes[compare->getOperand(0)];
  const Shape &right = shapes[compare->getOperand(1)];
  if (!left.hasScalarForm() || !right.hasScalarForm() || (left.stride[X] != 0 && right.stride[X] != 0))
    return builder.getFalse();

  Values all;
  for (const Part part : partsOf(tile, Shape::varying(false, left.varies[Y] || right.varies[Y]))) {
    Values firsts;
    for (Value *operand : compare->operand_values()) {
      firsts.push_back(scalar(operand, part.row));
      all.push_back(keepsStride(operand, part.row));
    }
    all.push_back(builder.CreateICmpEQ(applyToScalars(*compare, firsts), expected));
    if (left.stride[X] != 0 || right.stride[X] != 0) all.push_back(testAssumption(*compare, X, part.row));
  }
  return builder.CreateFreeze(builder.CreateAnd(all));
}

Value *TileValues::testEntryAssumptions() {
  Values all;
  for (Instruction *instruction : shapes.entryAssumptions()) {
    const Shape &shape = shapes[instruction];
    const bool rowsDiffer =
        any_of(instruction->operands(), [&](const Use &operand) { return shapes[operand].varies[Y]; });
    if (shape.assumed[Y]) all.push_back(testAssumption(*instruction, Y, 0));
    for (unsigned row = 0; shape.assumed[X] && row < (rowsDiffer ? tile.rows : 1); ++row)
      all.push_back(testAssumption(*instruction, X, row));
  }
  for (Value *&test : all) test = builder.CreateFreeze(test);
  return all.empty() ? builder.getTrue() : builder.CreateAnd(all);
}

} // namespace weft::jit
