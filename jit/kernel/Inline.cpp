#include "jit/kernel/Inline.h"

#include "ir/CallGraph.h"
#include "weft/Error.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// Stands for the end of the work-item while inlining goes on.
CallInst *createExit(Instruction &before) {
  IRBuilder<> builder(&before);
  return builder.CreateCall(before.getModule()->getOrInsertFunction("weft.exit", builder.getVoidTy()));
}

void returnInstead(Instruction &exit) {
  BasicBlock *block = exit.getParent();
  changeToUnreachable(&exit);
  block->getTerminator()->eraseFromParent();
  ReturnInst::Create(block->getContext(), block);
}

bool callsDefinition(const CallBase &call) {
  return call.getCalledFunction() && !call.getCalledFunction()->isDeclaration();
}

/// SPIR-V has no `memset`, so producers write a loop over bytes in its place. That would keep a private array of wider
/// elements from being interleaved.
void restoreMemset(Function &function) {
  const FunctionType &type = *function.getFunctionType();
  if (!function.getName().contains("spirv.llvm_memset_") || !type.getReturnType()->isVoidTy() ||
      type.getNumParams() != 4 || !type.getParamType(0)->isPointerTy() || !type.getParamType(1)->isIntegerTy(8) ||
      !type.getParamType(2)->isIntegerTy())
    return;
  function.deleteBody();
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  builder.CreateMemSet(function.getArg(0), function.getArg(1), function.getArg(2), Align(1));
  builder.CreateRetVoid();
}

} // namespace

void inlineCalls(Function &kernel) {
  Module &module = *kernel.getParent();
  for (Function &function : module) restoreMemset(function);
  // The front ends have checked this, but without the builtin library and the calls through pointers.
  if (const std::optional<ir::BadCall> bad = ir::findBadCall(module))
    throw Error(Error::Kind::Unsupported, "kernel '" + kernel.getName().str() + "': " + bad->reason);
  Function *exit = nullptr;
  for (Function &function : module)
    for (BasicBlock &block : function)
      if (isa<UnreachableInst>(block.getTerminator())) exit = createExit(block.back())->getCalledFunction();

  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(kernel))
    if (auto *call = dyn_cast<CallBase>(&instruction)) calls.push_back(call);

  // Last call first: inlining moves the rest of the call's block, which is then short.
  while (!calls.empty()) {
    CallBase *call = calls.pop_back_val();
    if (!callsDefinition(*call)) continue;
    InlineFunctionInfo inlined;
    if (const InlineResult result = InlineFunction(*call, inlined, false, nullptr, false); !result.isSuccess())
      throw Error(Error::Kind::Unsupported, std::string("a call cannot be inlined: ") + result.getFailureReason());
    append_range(calls, inlined.InlinedCallSites);
  }

  for (Function &function : module)
    if (&function != &kernel && !function.isDeclaration()) function.deleteBody();
  while (exit && !exit->use_empty()) returnInstead(*cast<Instruction>(exit->user_back()));
  for (Function &function : make_early_inc_range(module))
    if (&function != &kernel && function.use_empty()) function.eraseFromParent();
}

} // namespace weft::jit
