#include "ir/Operations.h"

#include "ir/Types.h"

using namespace llvm;

namespace weft::ir {
namespace {

/// A bit field as counts for shifting `type`.
struct FieldShifts {
  FieldShifts(IRBuilderBase &builder, BitField field, Type *type) {
    const auto repeated = [&](Value *scalar) {
      scalar = builder.CreateZExtOrTrunc(scalar, type->getScalarType());
      return type->isVectorTy() ? builder.CreateVectorSplat(componentCount(type), scalar) : scalar;
    };
    offset = shiftCount(builder, repeated(field.offset), type);
    Value *count = repeated(field.count);
    spareBits =
        shiftCount(builder, builder.CreateSub(ConstantInt::get(type, type->getScalarSizeInBits()), count), type);
    isEmpty = builder.CreateIsNull(count);
  }

  Value *offset;
  Value *spareBits; ///< The width less the count. Meaningless for an empty field.
  Value *isEmpty;
};

} // namespace

Value *magnitude(IRBuilderBase &builder, Value *floats) {
  return builder.CreateUnaryIntrinsic(Intrinsic::fabs, floats);
}

Value *bitsOf(IRBuilderBase &builder, Value *floats) {
  Type *type = floats->getType();
  return builder.CreateBitCast(floats, type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits())));
}

Value *signBit(IRBuilderBase &builder, Value *floats) { return builder.CreateIsNeg(bitsOf(builder, floats)); }

Value *isNormal(IRBuilderBase &builder, Value *floats) {
  Value *size = magnitude(builder, floats);
  Value *isFinite = builder.CreateFCmpOLT(size, ConstantFP::getInfinity(size->getType()));
  return builder.CreateAnd(isFinite, builder.CreateFCmpOGE(size, smallestNormal(size->getType())));
}

Value *compareWithInfinity(IRBuilderBase &builder, CmpInst::Predicate predicate, Value *floats) {
  return builder.CreateFCmp(predicate, magnitude(builder, floats), ConstantFP::getInfinity(floats->getType()));
}

Constant *smallestNormal(Type *type) {
  return ConstantFP::get(type, APFloat::getSmallestNormalized(type->getScalarType()->getFltSemantics()));
}

Value *fold(IRBuilderBase &builder, Instruction::BinaryOps opcode, Value *integers) {
  if (!integers->getType()->isVectorTy()) return integers;
  Value *result = builder.CreateExtractElement(integers, uint64_t(0));
  for (unsigned index = 1; index < componentCount(integers->getType()); ++index)
    result = builder.CreateBinOp(opcode, result, builder.CreateExtractElement(integers, index));
  return result;
}

Value *shiftCount(IRBuilderBase &builder, Value *count, Type *type) {
  const unsigned width = type->getScalarSizeInBits();
  count = builder.CreateZExtOrTrunc(count, type);
  return isPowerOf2_32(width) ? builder.CreateAnd(count, width - 1)
                              : builder.CreateURem(count, ConstantInt::get(type, width));
}

Value *insertBits(IRBuilderBase &builder, Value *base, Value *inserted, BitField field) {
  const auto [offset, spareBits, isEmpty] = FieldShifts(builder, field, base->getType());
  Value *mask = builder.CreateShl(builder.CreateLShr(Constant::getAllOnesValue(base->getType()), spareBits), offset);
  Value *changes = builder.CreateAnd(builder.CreateXor(base, builder.CreateShl(inserted, offset)), mask);
  return builder.CreateSelect(isEmpty, base, builder.CreateXor(base, changes));
}

Value *extractBits(IRBuilderBase &builder, Instruction::BinaryOps shiftDown, Value *base, BitField field) {
  const auto [offset, spareBits, isEmpty] = FieldShifts(builder, field, base->getType());
  Value *atTop = builder.CreateShl(builder.CreateLShr(base, offset), spareBits);
  return builder.CreateSelect(isEmpty, Constant::getNullValue(base->getType()),
                              builder.CreateBinOp(shiftDown, atTop, spareBits));
}

} // namespace weft::ir
