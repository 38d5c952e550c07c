#include "builtins/group/Combine.h"

#include "ir/Types.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace weft::builtins {
namespace {

using Operation = Combination::Operation;

unsigned lengthOf(const Value *vector) { return ir::componentCount(vector->getType()); }

Value *reduceLanes(IRBuilderBase &builder, Operation operation, Value *vector, unsigned cluster) {
  SmallVector<int> partners(lengthOf(vector));
  SmallVector<int> leaders(partners.size());
  for (unsigned distance = cluster / 2; distance > 0; distance /= 2) {
    for (unsigned lane = 0; lane < partners.size(); ++lane) partners[lane] = lane ^ distance;
    vector = combine(builder, operation, vector, builder.CreateShuffleVector(vector, partners));
  }
  // Partners took their operands in opposite orders, which shows in the sign of a minimum of zeros.
  for (unsigned lane = 0; lane < leaders.size(); ++lane) leaders[lane] = lane / cluster * cluster;
  return builder.CreateShuffleVector(vector, leaders);
}

} // namespace

std::optional<Operation> operationOf(AtomicRMWInst::BinOp atomic) {
  switch (atomic) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub: return Operation::Add;
  case AtomicRMWInst::And: return Operation::And;
  case AtomicRMWInst::Or: return Operation::Or;
  case AtomicRMWInst::Xor: return Operation::Xor;
  case AtomicRMWInst::Min: return Operation::SignedMin;
  case AtomicRMWInst::Max: return Operation::SignedMax;
  case AtomicRMWInst::UMin: return Operation::UnsignedMin;
  case AtomicRMWInst::UMax: return Operation::UnsignedMax;
  default: return std::nullopt;
  }
}

Constant *identityOf(Operation operation, Type *type) {
  const unsigned bits = type->getScalarSizeInBits();
  const bool isFloat = type->isFPOrFPVectorTy();
  switch (operation) {
  case Operation::Multiply: return isFloat ? ConstantFP::get(type, 1.0) : ConstantInt::get(type, 1);
  case Operation::SignedMin:
    return isFloat ? ConstantFP::getInfinity(type) : ConstantInt::get(type, APInt::getSignedMaxValue(bits));
  case Operation::SignedMax:
    return isFloat ? ConstantFP::getInfinity(type, true) : ConstantInt::get(type, APInt::getSignedMinValue(bits));
  case Operation::UnsignedMin:
  case Operation::And: return Constant::getAllOnesValue(type);
  default: return Constant::getNullValue(type);
  }
}

Value *combine(IRBuilderBase &builder, Operation operation, Value *left, Value *right) {
  const bool isFloat = left->getType()->isFPOrFPVectorTy();
  // Spelled out, since `minnum` leaves the sign of a zero to the optimizer. A NaN on the right loses, and none
  // gets to the left: every minimum and maximum starts from the identity.
  const auto pickFloat = [&](CmpInst::Predicate rightWins) {
    return builder.CreateSelect(builder.CreateFCmp(rightWins, right, left), right, left);
  };
  switch (operation) {
  case Operation::Add: return isFloat ? builder.CreateFAdd(left, right) : builder.CreateAdd(left, right);
  case Operation::Multiply: return isFloat ? builder.CreateFMul(left, right) : builder.CreateMul(left, right);
  case Operation::SignedMin:
    return isFloat ? pickFloat(CmpInst::FCMP_OLT) : builder.CreateBinaryIntrinsic(Intrinsic::smin, left, right);
  case Operation::SignedMax:
    return isFloat ? pickFloat(CmpInst::FCMP_OGT) : builder.CreateBinaryIntrinsic(Intrinsic::smax, left, right);
  case Operation::UnsignedMin: return builder.CreateBinaryIntrinsic(Intrinsic::umin, left, right);
  case Operation::UnsignedMax: return builder.CreateBinaryIntrinsic(Intrinsic::umax, left, right);
  case Operation::And: return builder.CreateAnd(left, right);
  case Operation::Or: return builder.CreateOr(left, right);
  case Operation::Xor: return builder.CreateXor(left, right);
  }
  llvm_unreachable("every operation is handled");
}

Value *shiftLanesUp(IRBuilderBase &builder, Value *vector, unsigned distance, Value *fill) {
  SmallVector<int> sources(lengthOf(vector));
  for (unsigned lane = 0; lane < sources.size(); ++lane)
    sources[lane] = lane < distance ? sources.size() + lane : lane - distance;
  return builder.CreateShuffleVector(vector, fill, sources);
}

Value *combineLanes(IRBuilderBase &builder, Combination how, Value *vector) {
  const unsigned lanes = lengthOf(vector);
  Constant *identity = identityOf(how.operation, vector->getType());
  if (how.operation == Operation::SignedMin || how.operation == Operation::SignedMax)
    vector = combine(builder, how.operation, identity, vector);
  if (how.mode == Combination::Mode::Reduce)
    return reduceLanes(builder, how.operation, vector, how.cluster ? std::min(how.cluster, lanes) : lanes);

  for (unsigned distance = 1; distance < lanes; distance *= 2)
    vector = combine(builder, how.operation, shiftLanesUp(builder, vector, distance, identity), vector);
  return how.mode == Combination::Mode::ExclusiveScan ? shiftLanesUp(builder, vector, 1, identity) : vector;
}

} // namespace weft::builtins
