#include "jit/kernel/SplitAggregates.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// Anything larger stays whole, and its region runs one work-item at a time.
constexpr uint64_t maxAggregateBytes = 1024;

using Builder = IRBuilder<ConstantFolder, IRBuilderCallbackInserter>;

unsigned memberCount(Type *type) {
  return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

Value *assemble(Builder &builder, Type *type, function_ref<Value *(unsigned, Type *)> member) {
  SmallVector<Value *> members;
  for (unsigned index = 0; index < memberCount(type); ++index)
    members.push_back(member(index, ExtractValueInst::getIndexedType(type, index)));
  Value *result = Constant::getNullValue(type);
  for (const auto [index, value] : enumerate(members)) result = builder.CreateInsertValue(result, value, index);
  return result;
}

Value *splitPhi(Builder &builder, PHINode &phi) {
  return assemble(builder, phi.getType(), [&](unsigned index, Type *type) {
    builder.SetInsertPoint(&phi);
    PHINode *member = builder.CreatePHI(type, phi.getNumIncomingValues());
    for (BasicBlock *predecessor : phi.blocks()) {
      builder.SetInsertPoint(predecessor->getTerminator());
      const int earlier = member->getBasicBlockIndex(predecessor);
      member->addIncoming(earlier >= 0 ? member->getIncomingValue(earlier)
                                       : builder.CreateExtractValue(phi.getIncomingValueForBlock(predecessor), index),
                          predecessor);
    }
    builder.SetInsertPoint(phi.getParent()->getFirstInsertionPt());
    return member;
  });
}

/// Returns the replacement, which for a store is the store itself; null leaves the instruction as it is.
Value *splitStruct(Builder &builder, Instruction &instruction) {
  auto *store = dyn_cast<StoreInst>(&instruction);
  Type *type = store ? store->getValueOperand()->getType() : instruction.getType();
  if (!type->isAggregateType() || instruction.getDataLayout().getTypeAllocSize(type) > maxAggregateBytes)
    return nullptr;
  const auto address = [&](unsigned index) {
    return builder.CreateConstGEP2_32(type, getLoadStorePointerOperand(&instruction), 0, index);
  };
  const auto memberOf = [&](unsigned operand, unsigned index) {
    return builder.CreateExtractValue(instruction.getOperand(operand), index);
  };

  switch (instruction.getOpcode()) {
  case Instruction::PHI: return splitPhi(builder, cast<PHINode>(instruction));
  case Instruction::Store:
    for (unsigned index = 0; index < memberCount(type); ++index)
      builder.CreateAlignedStore(memberOf(0, index), address(index), Align(1), store->isVolatile());
    return store;
  case Instruction::Load:
    return assemble(builder, type, [&](unsigned index, Type *member) {
      return builder.CreateAlignedLoad(member, address(index), Align(1), instruction.isVolatile());
    });
  case Instruction::Select:
    return assemble(builder, type, [&](unsigned index, Type *) {
      return builder.CreateSelect(instruction.getOperand(0), memberOf(1, index), memberOf(2, index));
    });
  case Instruction::Freeze:
    return assemble(builder, type, [&](unsigned index, Type *) { return builder.CreateFreeze(memberOf(0, index)); });
  default: return nullptr;
  }
}

/// LLVM's scalarizer handles a cast between two vectors whose components divide evenly, through casts like this one.
Value *splitBitCast(Builder &builder, BitCastInst &cast) {
  auto *from = dyn_cast<FixedVectorType>(cast.getSrcTy());
  auto *to = dyn_cast<FixedVectorType>(cast.getDestTy());
  if (!from == !to) return nullptr;
  FixedVectorType *vector = from ? from : to;
  const unsigned bits = vector->getScalarSizeInBits();
  Type *whole = builder.getIntNTy(bits * vector->getNumElements());

  Value *result = Constant::getNullValue(from ? whole : vector);
  for (unsigned index = 0; index < vector->getNumElements(); ++index) {
    if (from) {
      // A component that is poison would spoil the others.
      Value *component = builder.CreateFreeze(builder.CreateExtractElement(cast.getOperand(0), index));
      component = builder.CreateZExt(builder.CreateBitCast(component, builder.getIntNTy(bits)), whole);
      result = builder.CreateOr(builder.CreateShl(component, index * bits), result);
    } else {
      Value *shifted = builder.CreateLShr(builder.CreateBitCast(cast.getOperand(0), whole), index * bits);
      Value *component = builder.CreateTrunc(shifted, builder.getIntNTy(bits));
      result = builder.CreateInsertElement(result, builder.CreateBitCast(component, vector->getElementType()), index);
    }
  }
  return builder.CreateBitCast(result, cast.getDestTy());
}

Value *splitReduction(Builder &builder, IntrinsicInst &call) {
  if (!call.getCalledFunction()->getName().starts_with("llvm.vector.reduce.") || !call.getType()->isIntegerTy())
    return nullptr;
  const unsigned opcode = getArithmeticReductionInstruction(call.getIntrinsicID());
  Value *vector = call.getArgOperand(0);
  Value *result = builder.CreateExtractElement(vector, uint64_t(0));
  for (unsigned index = 1; index < cast<FixedVectorType>(vector->getType())->getNumElements(); ++index) {
    Value *component = builder.CreateExtractElement(vector, index);
    result =
        opcode == Instruction::ICmp
            ? builder.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(call.getIntrinsicID()), result, component)
            : builder.CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), result, component);
  }
  return result;
}

Value *split(Builder &builder, Instruction &instruction) {
  if (auto *cast = dyn_cast<BitCastInst>(&instruction)) return splitBitCast(builder, *cast);
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction)) return splitReduction(builder, *call);
  return splitStruct(builder, instruction);
}

} // namespace

void splitAggregates(Function &kernel) {
  SmallVector<Instruction *> work = to_vector(make_pointer_range(instructions(kernel)));
  // Members may be aggregates themselves.
  Builder builder(kernel.getContext(), ConstantFolder(),
                  IRBuilderCallbackInserter([&](Instruction *made) { work.push_back(made); }));
  while (!work.empty()) {
    Instruction *instruction = work.pop_back_val();
    builder.SetInsertPoint(instruction);
    Value *replacement = split(builder, *instruction);
    if (!replacement) continue;
    if (replacement != instruction) instruction->replaceAllUsesWith(replacement);
    instruction->eraseFromParent();
  }
}

} // namespace weft::jit
