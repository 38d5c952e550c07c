// Branches, calls and returns.

#include "ir/functions/Functions.h"
#include "reader/Body.h"
#include "reader/Linker.h"
#include "reader/rules/Intrinsics.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace weft::reader {
namespace {

llvm::Value *phi(Step &step) {
  step.require(!step.type->isVoidTy(), "the result type is void");
  return step.body->addPhi(step.type, step);
}

llvm::Value *branch(Step &step) { return step.builder.CreateBr(step.body->block(step.id())); }

llvm::Value *branchConditional(Step &step) {
  llvm::Value *condition = step.value(step.builder.getInt1Ty());
  llvm::BasicBlock *ifTrue = step.body->block(step.id());
  return step.builder.CreateCondBr(condition, ifTrue, step.body->block(step.id()));
}

llvm::Value *switchBranch(Step &step) {
  llvm::Value *selector = step.integer();
  llvm::SwitchInst *result = step.builder.CreateSwitch(selector, step.body->block(step.id()));
  llvm::SmallPtrSet<llvm::ConstantInt *, 16> seen;
  while (!step.empty()) {
    llvm::ConstantInt *value = step.builder.getInt(step.wideLiteral(selector->getType()->getIntegerBitWidth()));
    step.require(seen.insert(value).second, "two cases have the same value");
    result->addCase(value, step.body->block(step.id()));
  }
  return result;
}

llvm::Value *returnVoid(Step &step) {
  step.require(step.body->function.getReturnType()->isVoidTy(), "the function must return a value");
  return step.builder.CreateRetVoid();
}

llvm::Value *returnValue(Step &step) { return step.builder.CreateRet(step.value(step.body->function.getReturnType())); }

llvm::Value *unreachable(Step &step) { return step.builder.CreateUnreachable(); }

/// Its translation may split the block, so it has to wait until the function is whole.
llvm::Value *callOpenClFunction(Step &step, llvm::StringRef symbol) {
  const llvm::SmallVector<llvm::Value *> arguments = step.remainingValues();
  llvm::Value *nowhere = llvm::PoisonValue::get(step.builder.getPtrTy());
  llvm::CallInst *result = step.builder.CreateCall(ir::signatureOf(step.type, arguments), nowhere, arguments);
  step.unit.linker.openClCalls.push_back({result, symbol, &step.instruction()});
  return result;
}

llvm::Value *call(Step &step) {
  Unit &unit = step.unit;
  const Instruction &definition = unit.spirv.definition(step.id(), Op::Function);
  const std::optional<Linkage> linkage = unit.spirv.linkage(definition);
  // DPC++ links in a body that only records the failure, for devices that cannot report it.
  if ((linkage ? linkage->name : unit.spirv.name(definition)) == "__devicelib_assert_fail")
    return step.callBuiltin("AssertFail", step.type, step.remainingValues());
  if (linkage && !unit.linker.isExported(linkage->name)) {
    if (linkage->name.starts_with("llvm.")) return callImportedIntrinsic(step, linkage->name);
    if (ir::isOpenClFunction(linkage->name)) return callOpenClFunction(step, linkage->name);
  }

  llvm::Function *callee = unit.linker.function({&unit, &definition}, step.floatMode());
  llvm::SmallVector<llvm::Value *> arguments;
  for (const llvm::Argument &parameter : callee->args()) arguments.push_back(step.value(parameter.getType()));
  step.require(step.empty(), "there are more arguments than the function has parameters");
  llvm::CallInst *result = step.builder.CreateCall(callee, arguments);
  unit.linker.callSites[result] = &step.instruction();
  result->setAttributes(callee->getAttributes());
  return result;
}

llvm::Value *callThroughPointer(Step &step) {
  llvm::Value *callee = step.pointer();
  const llvm::SmallVector<llvm::Value *> arguments = step.remainingValues();
  llvm::CallInst *result = step.builder.CreateCall(ir::signatureOf(step.type, arguments), callee, arguments);
  result->setConvergent();
  result->setDoesNotThrow();
  step.unit.linker.callSites[result] = &step.instruction();
  return result;
}

llvm::Value *assume(Step &step) { return step.builder.CreateAssumption(step.value(step.builder.getInt1Ty())); }

/// The compiler finds loops and joins for itself, so hints about them may be as wrong as they like.
llvm::Value *ignore(Step &) { return nullptr; }

constexpr Rule rules[] = {
    {Op::Phi, phi},
    {Op::Branch, branch},
    {Op::BranchConditional, branchConditional},
    {Op::Switch, switchBranch},
    {Op::Return, returnVoid},
    {Op::ReturnValue, returnValue},
    {Op::Unreachable, unreachable},
    {Op::FunctionCall, call},
    {Op::FunctionPointerCallINTEL, callThroughPointer},
    {Op::AssumeTrueKHR, assume},
    {Op::SelectionMerge, ignore},
    {Op::LoopMerge, ignore},
    {Op::LoopControlINTEL, ignore},
    {Op::AliasDomainDeclINTEL, ignore},
    {Op::AliasScopeDeclINTEL, ignore},
    {Op::AliasScopeListDeclINTEL, ignore},
    {Op::Nop, ignore},
};

} // namespace

std::span<const Rule> controlFlowRules() { return rules; }

} // namespace weft::reader
