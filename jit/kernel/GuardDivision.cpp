#include "jit/kernel/GuardDivision.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace weft::jit {

Value *safeDivisor(IRBuilderBase &builder, unsigned opcode, Value *dividend, Value *divisor) {
  if (const APInt *constant;
      match(divisor, PatternMatch::m_APInt(constant)) && !constant->isZero() && !constant->isAllOnes())
    return divisor;

  Type *type = divisor->getType();
  divisor = builder.CreateFreeze(divisor);
  Value *traps = builder.CreateIsNull(divisor);
  if (opcode == Instruction::SDiv || opcode == Instruction::SRem) {
    Constant *minimum = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
    Value *overflows = builder.CreateAnd(builder.CreateICmpEQ(builder.CreateFreeze(dividend), minimum),
                                         builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type)));
    traps = builder.CreateOr(traps, overflows);
  }
  return builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor);
}

void guardDivision(Function &function) {
  for (Instruction &division : instructions(function)) {
    if (!division.isIntDivRem()) continue;
    IRBuilder<> builder(&division);
    division.setOperand(1, safeDivisor(builder, division.getOpcode(), division.getOperand(0), division.getOperand(1)));
  }
}

} // namespace weft::jit
