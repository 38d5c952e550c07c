#include "frontend/functions/Call.h"

#include "ir/KernelIr.h"
#include "weft/Error.h"

#include <llvm/ADT/SmallVectorExtras.h>

using namespace llvm;

namespace weft::frontend {

Call::Call(CallInst &instruction, const ir::Demangled &callee, const Rule &rule)
    : IRBuilder(&instruction), callee(callee), rule(rule), ending(callee.name.substr(rule.name.find('*'))),
      type(instruction.getType()), arguments(instruction.args()), instruction(instruction) {}

Value *Call::operator[](size_t index) const {
  if (index >= arguments.size()) refuse();
  return arguments[index];
}

std::string Call::stem(const Stems &stems) const {
  const ir::MangledType &first = callee.parameters[0];
  if (first.isFloating) return stems.forFloating;
  return first.isUnsigned ? stems.forUnsigned : stems.forSigned;
}

CallInst *Call::builtin(const Twine &stem, Type *result, ArrayRef<Value *> operands) {
  FunctionType *signature = FunctionType::get(result, map_to_vector(operands, std::mem_fn(&Value::getType)), false);
  Module &module = *GetInsertBlock()->getModule();
  CallInst *call =
      CreateCall(ir::declareBuiltin(module, ("__spirv_" + stem).str(), signature, callee.name.str()), operands);
  if (isa<FPMathOperator>(call) && isa<FPMathOperator>(instruction)) call->copyFastMathFlags(&instruction);
  return call;
}

CallInst *Call::convergentBuiltin(const Twine &stem, Type *result, ArrayRef<Value *> operands) {
  CallInst *call = builtin(stem, result, operands);
  call->getCalledFunction()->setConvergent();
  return call;
}

Value *Call::truth(Value *condition) { return CreateIntCast(condition, type, type->isVectorTy()); }

void Call::refuse() const { refuseUndefined(callee.name); }

Value *direct(Call &call) { return call.builtin(call.stem(), call.type, call.arguments); }

unsigned componentCount(const Type *type) {
  const auto *vector = dyn_cast<FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

void refuseUndefined(StringRef function) {
  throw Error(Error::Kind::Unsupported, "the function '" + function.str() + "' is called but never defined");
}

} // namespace weft::frontend
