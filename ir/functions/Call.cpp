#include "ir/functions/Call.h"

#include "ir/KernelIr.h"
#include "weft/Error.h"

#include <llvm/ADT/SmallVectorExtras.h>

using namespace llvm;

namespace weft::ir {

Call::Call(CallInst &instruction, const Demangled &callee, const Rule &rule)
    : IRBuilder(&instruction), callee(callee), rule(rule), ending(callee.name.substr(rule.name.find('*'))),
      type(instruction.getType()), arguments(instruction.args()), instruction(instruction) {}

Value *Call::operator[](size_t index) const {
  require(index < arguments.size());
  return arguments[index];
}

Value *Call::argument(size_t index, const Type *expected) const {
  require((*this)[index]->getType() == expected);
  return arguments[index];
}

Value *Call::integers(size_t index) const {
  require((*this)[index]->getType()->isIntOrIntVectorTy());
  return arguments[index];
}

Value *Call::floats(size_t index) const {
  require((*this)[index]->getType()->isFPOrFPVectorTy());
  return arguments[index];
}

std::string Call::stem(const Stems &stems) const {
  const MangledType &first = callee.parameters[0];
  if (first.isFloating) return stems.forFloating;
  return first.isUnsigned ? stems.forUnsigned : stems.forSigned;
}

CallInst *Call::builtin(const Twine &stem, Type *result, ArrayRef<Value *> operands) {
  Module &module = *GetInsertBlock()->getModule();
  CallInst *call = CreateCall(
      declareBuiltin(module, ("__spirv_" + stem).str(), signatureOf(result, operands), callee.name.str()), operands);
  if (isa<FPMathOperator>(call) && isa<FPMathOperator>(instruction)) call->copyFastMathFlags(&instruction);
  return call;
}

CallInst *Call::convergentBuiltin(const Twine &stem, Type *result, ArrayRef<Value *> operands) {
  CallInst *call = builtin(stem, result, operands);
  call->getCalledFunction()->setConvergent();
  return call;
}

Value *Call::truth(Value *condition) {
  require(type->isIntOrIntVectorTy() && type->getWithNewBitWidth(1) == condition->getType());
  return CreateIntCast(condition, type, type->isVectorTy());
}

void Call::require(bool condition) const {
  if (!condition)
    throw Error(Error::Kind::Unsupported, "the function '" + callee.name.str() + "' is not defined for these types");
}

Value *direct(Call &call) { return call.builtin(call.stem(), call.type, call.arguments); }

} // namespace weft::ir
