#include "frontend/functions/Functions.h"

#include "frontend/Extract.h"
#include "frontend/functions/Call.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::frontend {
namespace {

/// The atomic functions have several spellings, and the table has one.
std::string nameInTable(StringRef name) {
  if (name.consume_front("atom_")) return "atomic_" + name.str();
  if (name.starts_with("atomic_")) name.consume_back("_explicit");
  return name.str();
}

/// The first rule that fits.
const Rule *findRule(StringRef name) {
  for (const std::span<const Rule> rules :
       {numericRules(), conversionRules(), groupRules(), atomicRules(), imageRules()})
    for (const Rule &rule : rules)
      if (StringRef pattern = rule.name; pattern.consume_back("*") ? name.starts_with(pattern) : name == pattern)
        return &rule;
  return nullptr;
}

void translateCallsOf(Function &function) {
  const ir::Demangled callee = ir::demangle(function.getName());
  // All of OpenCL C's functions are overloaded, but for those that clang has names of its own for.
  const bool mayBeBuiltIn = callee.name != function.getName() || callee.name.starts_with("__") || function.isVarArg();
  const Rule *rule = mayBeBuiltIn ? findRule(nameInTable(callee.name)) : nullptr;
  for (User *user : make_early_inc_range(function.users())) {
    auto *instruction = dyn_cast<CallInst>(user);
    if (!rule || !instruction || instruction->getCalledFunction() != &function) refuseUndefined(sourceName(function));
    Call call(*instruction, callee, *rule);
    Value *result = rule->translate(call);
    if (!call.type->isVoidTy()) {
      if (!result || result->getType() != call.type) call.refuse();
      instruction->replaceAllUsesWith(result);
    }
    instruction->eraseFromParent();
  }
}

} // namespace

void translateFunctionCalls(Module &module) {
  SmallVector<Function *> declarations;
  for (Function &function : module)
    if (function.isDeclaration() && !function.isIntrinsic()) declarations.push_back(&function);
  for (Function *function : declarations) {
    translateCallsOf(*function);
    function->eraseFromParent();
  }
}

} // namespace weft::frontend
