#include "jit/kernel/Contract.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::jit {
namespace {

Instruction *asFusibleProduct(Value *value) {
  auto *product = dyn_cast<Instruction>(value);
  const bool fusible = product && product->getOpcode() == Instruction::FMul && product->hasAllowContract();
  return fusible && product->hasOneUse() ? product : nullptr;
}

Value *fuse(IRBuilder<> &builder, Instruction &sum) {
  const bool subtracts = sum.getOpcode() == Instruction::FSub;
  if ((!subtracts && sum.getOpcode() != Instruction::FAdd) || !sum.hasAllowContract()) return nullptr;
  for (const unsigned side : {0, 1}) {
    const Instruction *product = asFusibleProduct(sum.getOperand(side));
    if (!product) continue;
    Value *factor = product->getOperand(0);
    Value *addend = sum.getOperand(1 - side);
    if (subtracts) {
      Value *&subtracted = side == 0 ? addend : factor;
      subtracted = builder.CreateFNeg(subtracted);
    }
    return builder.CreateFMA(factor, product->getOperand(1), addend);
  }
  return nullptr;
}

} // namespace

void contractMultiplyAdd(Function &kernel, bool cpuCanFuse) {
  for (Instruction &instruction : make_early_inc_range(instructions(kernel))) {
    if (!isa<FPMathOperator>(instruction)) continue;
    IRBuilder<> builder(&instruction);
    builder.setFastMathFlags(instruction.getFastMathFlags());
    Value *replacement = nullptr;
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction); call && call->getIntrinsicID() == Intrinsic::fmuladd) {
      Value *a = call->getOperand(0), *b = call->getOperand(1), *c = call->getOperand(2);
      replacement = cpuCanFuse ? builder.CreateFMA(a, b, c) : builder.CreateFAdd(builder.CreateFMul(a, b), c);
    } else if (cpuCanFuse && !instruction.getType()->getScalarType()->isHalfTy()) {
      replacement = fuse(builder, instruction);
    }
    if (!replacement) continue;
    instruction.replaceAllUsesWith(replacement);
    instruction.eraseFromParent();
  }
  for (Instruction &instruction : instructions(kernel))
    if (isa<FPMathOperator>(instruction)) instruction.setHasAllowContract(false);
}

} // namespace weft::jit
