#include "ir/KernelIr.h"

#include "weft/Error.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace weft::ir {
namespace {

/// x86-64's. It aligns a vector to its size rounded up to a power of two, as OpenCL does.
constexpr const char *dataLayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128";

std::string nameSuffix(Type *type) {
  if (const auto *vector = dyn_cast<FixedVectorType>(type))
    return "v" + std::to_string(vector->getNumElements()) + nameSuffix(vector->getElementType());
  if (type->isIntegerTy() || type->isFloatingPointTy())
    return (type->isIntegerTy() ? "i" : "f") + std::to_string(type->getScalarSizeInBits());
  return "";
}

} // namespace

std::unique_ptr<Module> createModule(LLVMContext &context) {
  auto module = std::make_unique<Module>("program", context);
  module->setDataLayout(dataLayout);
  return module;
}

Function *createFunction(Module &module, FunctionType *type, const std::string &name) {
  Function *function = Function::Create(type, GlobalValue::InternalLinkage, name, module);
  function->setConvergent();
  function->setDoesNotThrow();
  return function;
}

Function *declareBuiltin(Module &module, const std::string &stem, FunctionType *type, const std::string &origin) {
  // The suffix is for people to read. Where it doesn't tell two signatures apart, a number follows.
  std::string readable = stem;
  for (Type *part : SmallSetVector<Type *, 4>(type->subtype_begin(), type->subtype_end()))
    if (const std::string suffix = nameSuffix(part); !suffix.empty()) readable += "." + suffix;
  std::string name = readable;
  for (unsigned number = 1; Function *namesake = module.getFunction(name); ++number) {
    if (namesake->getFunctionType() == type) return namesake;
    name = readable + "." + std::to_string(number);
  }
  Function *function = Function::Create(type, GlobalValue::ExternalLinkage, name, module);
  function->setDoesNotThrow();
  function->addFnAttr("weft-origin", origin);
  return function;
}

void markPure(Function &function) {
  function.setDoesNotAccessMemory();
  function.setDoesNotThrow();
  function.setWillReturn();
  function.setSpeculatable();
}

uint64_t measurePrivateVariables(const Module &module) {
  uint64_t bytes = 0;
  for (const Function &function : module)
    for (const Instruction &instruction : instructions(function))
      if (const auto *variable = dyn_cast<AllocaInst>(&instruction); variable && !isAllocaPromotable(variable))
        bytes += variable->getAllocationSize(module.getDataLayout()).value_or(TypeSize::getZero());
  return bytes;
}

void verify(const Module &module, const std::string &maker) {
  std::string problems;
  raw_string_ostream stream(problems);
  if (verifyModule(module, &stream)) throw Error(Error::Kind::Internal, maker + " made invalid IR: " + problems);
}

} // namespace weft::ir
