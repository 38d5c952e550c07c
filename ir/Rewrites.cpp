#include "ir/Rewrites.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::ir {

Function &retype(Function &old, FunctionType *type) {
  Function &function = *Function::Create(type, old.getLinkage());
  old.getParent()->getFunctionList().insert(old.getIterator(), &function);
  function.takeName(&old);
  function.copyAttributesFrom(&old);
  function.copyMetadata(&old, 0);
  function.splice(function.end(), &old);
  for (auto [from, to] : zip_first(old.args(), function.args())) {
    from.mutateType(to.getType());
    from.replaceAllUsesWith(&to);
    to.takeName(&from);
  }
  old.replaceAllUsesWith(&function);
  old.eraseFromParent();
  return function;
}

void eraseUnused(Module &module, const Function &root) {
  for (GlobalValue &value : make_early_inc_range(module.global_values())) {
    value.removeDeadConstantUsers();
    if (&value != &root && value.use_empty()) value.eraseFromParent();
  }
}

} // namespace weft::ir
