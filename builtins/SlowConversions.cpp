#include "builtins/SlowConversions.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::builtins {
namespace {

bool isSlow(const CastInst &conversion, abi::CpuLevel cpu) {
  const Type *from = conversion.getSrcTy()->getScalarType(), *to = conversion.getDestTy()->getScalarType();
  if (cpu == abi::CpuLevel::Sse42) return from->isHalfTy() || to->isHalfTy();
  return from->isDoubleTy() && to->isHalfTy();
}

void replaceWithCall(CastInst &conversion) {
  Function *builtin = Function::Create(FunctionType::get(conversion.getDestTy(), conversion.getSrcTy(), false),
                                       Function::ExternalLinkage, "__spirv_FConvert.slow", conversion.getModule());
  conversion.replaceAllUsesWith(IRBuilder<>(&conversion).CreateCall(builtin, conversion.getOperand(0)));
  conversion.eraseFromParent();
}

} // namespace

void replaceSlowConversions(Module &module, abi::CpuLevel cpu) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (isa<FPExtInst, FPTruncInst>(instruction) && isSlow(cast<CastInst>(instruction), cpu))
        replaceWithCall(cast<CastInst>(instruction));
}

} // namespace weft::builtins
