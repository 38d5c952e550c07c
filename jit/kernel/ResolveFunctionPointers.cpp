#include "jit/kernel/ResolveFunctionPointers.h"

#include "weft/Error.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

using Addresses = MapVector<Function *, ConstantInt *>;

bool reaches(Function &from, const Function &to) {
  SmallPtrSet<Function *, 16> seen;
  for (SmallVector<Function *> work = {&from}; !work.empty();) {
    Function *function = work.pop_back_val();
    if (function == &to) return true;
    for (Instruction &instruction : instructions(*function))
      if (auto *call = dyn_cast<CallInst>(&instruction);
          call && call->getCalledFunction() && seen.insert(call->getCalledFunction()).second)
        work.push_back(call->getCalledFunction());
  }
  return false;
}

void expand(CallInst &call, ArrayRef<Function *> callees, const Addresses &addresses) {
  Function &caller = *call.getFunction();
  BasicBlock *before = call.getParent();
  BasicBlock *after = before->splitBasicBlock(&call);
  before->getTerminator()->eraseFromParent();
  IRBuilder<> builder(BasicBlock::Create(call.getContext(), "stray", &caller));
  BasicBlock *stray = builder.CreateUnreachable()->getParent();
  builder.SetInsertPoint(before);
  SwitchInst *choice =
      builder.CreateSwitch(builder.CreatePtrToInt(call.getCalledOperand(), builder.getInt64Ty()), stray);

  PHINode *result = call.use_empty() || callees.empty()
                        ? nullptr
                        : PHINode::Create(call.getType(), callees.size(), "", after->begin());
  for (Function *callee : callees) {
    if (reaches(*callee, caller))
      throw Error(Error::Kind::Unsupported, "recursion: '" + caller.getName().str() + "' and '" +
                                                callee->getName().str() + "' might call each other through pointers");
    builder.SetInsertPoint(BasicBlock::Create(call.getContext(), callee->getName(), &caller, after));
    choice->addCase(addresses.lookup(callee), builder.GetInsertBlock());
    auto *direct = cast<CallInst>(call.clone());
    direct->setCalledFunction(callee);
    direct->insertInto(builder.GetInsertBlock(), builder.GetInsertPoint());
    if (result) result->addIncoming(direct, builder.GetInsertBlock());
    builder.CreateBr(after);
  }
  if (!call.use_empty())
    call.replaceAllUsesWith(result ? static_cast<Value *>(result) : PoisonValue::get(call.getType()));
  call.eraseFromParent();
}

} // namespace

void resolveFunctionPointers(Module &module) {
  Addresses addresses;
  for (Function &function : module) {
    if (function.isDeclaration() || !function.hasAddressTaken()) continue;
    ConstantInt *number = ConstantInt::get(Type::getInt64Ty(module.getContext()), 16 * (addresses.size() + 1));
    addresses[&function] = number;
    function.replaceUsesWithIf(ConstantExpr::getIntToPtr(number, function.getType()), [](Use &use) {
      const auto *call = dyn_cast<CallInst>(use.getUser());
      return !call || !call->isCallee(&use) || !call->getCalledFunction();
    });
  }

  // A callee that plainly calls its caller again can't be meant, so it is left out before any call is expanded.
  SmallVector<std::pair<CallInst *, SmallVector<Function *>>> calls;
  for (Function &caller : module)
    for (Instruction &instruction : instructions(caller)) {
      auto *call = dyn_cast<CallInst>(&instruction);
      if (!call || call->getCalledFunction()) continue;
      const auto fits = [&](Function *callee) {
        return callee->getFunctionType() == call->getFunctionType() && !reaches(*callee, caller);
      };
      calls.emplace_back(call, to_vector(make_filter_range(make_first_range(addresses), fits)));
    }
  for (const auto &[call, callees] : calls) expand(*call, callees, addresses);
}

} // namespace weft::jit
