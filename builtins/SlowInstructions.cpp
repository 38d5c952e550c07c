#include "builtins/SlowInstructions.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::builtins {
namespace {

/// Null for an instruction that is fast as it is.
const char *builtinFor(const Instruction &instruction, abi::CpuLevel cpu) {
  if (instruction.getOpcode() == Instruction::FRem) return "__spirv_FRem.slow";
  if (!isa<FPExtInst, FPTruncInst>(instruction)) return nullptr;
  const Type *from = instruction.getOperand(0)->getType()->getScalarType(),
             *to = instruction.getType()->getScalarType();
  const bool isSlow =
      cpu == abi::CpuLevel::Sse42 ? from->isHalfTy() || to->isHalfTy() : from->isDoubleTy() && to->isHalfTy();
  return isSlow ? "__spirv_FConvert.slow" : nullptr;
}

void replaceWithCall(Instruction &instruction, const char *name) {
  const SmallVector<Value *> operands(instruction.operand_values());
  const SmallVector<Type *> types(operands.size(), operands.front()->getType());
  Function *builtin = Function::Create(FunctionType::get(instruction.getType(), types, false),
                                       Function::ExternalLinkage, name, instruction.getModule());
  instruction.replaceAllUsesWith(IRBuilder<>(&instruction).CreateCall(builtin, operands));
  instruction.eraseFromParent();
}

} // namespace

void replaceSlowInstructions(Module &module, abi::CpuLevel cpu) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (const char *name = builtinFor(instruction, cpu)) replaceWithCall(instruction, name);
}

} // namespace weft::builtins
