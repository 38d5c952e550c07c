#include "builtins/Library.h"

#include "builtins/Bitcode.h"
#include "builtins/Call.h"
#include "builtins/OpaqueTypes.h"
#include "builtins/SlowConversions.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::builtins {
namespace {

const Builtin *findBuiltin(std::string_view name) {
  for (const std::span<const Builtin> table :
       {mathBuiltins(), approximateBuiltins(), integerBuiltins(), conversionBuiltins(), atomicBuiltins(),
        geometricBuiltins(), vectorBuiltins(), imageBuiltins(), printfBuiltins()})
    if (const auto found = std::ranges::find(table, name, &Builtin::name); found != table.end()) return &*found;
  return nullptr;
}

std::optional<Stem> stemOf(const Function &function) {
  return function.isDeclaration() && !function.use_empty() ? parseStem(function.getName()) : std::nullopt;
}

/// The builtin that `function` declares, once every use is known to be a call that it can lower.
const Builtin &checkedBuiltin(const Function &function, const Stem &stem) {
  const Builtin *builtin = findBuiltin(stem.name);
  checkUses(function, builtin ? builtin->signature : std::string_view(), builtin ? builtin->accepts : nullptr);
  for (const User *call : function.users()) checkAccuracy(*cast<CallInst>(call), stem.name);
  return *builtin;
}

void lowerCallsOf(Function &function, const Stem &stem, abi::CpuLevel cpu) {
  const Builtin &builtin = checkedBuiltin(function, stem);
  for (User *user : make_early_inc_range(function.users())) {
    auto &original = *cast<CallInst>(user);
    Call call(original, stem, builtin.signature, cpu);
    if (Value *result = builtin.lower(call)) original.replaceAllUsesWith(result);
    original.eraseFromParent();
  }
  function.eraseFromParent();
}

} // namespace

void checkCalls(const Module &module) {
  for (const Function &function : module)
    if (const std::optional<Stem> stem = stemOf(function)) checkedBuiltin(function, *stem);
}

void lowerLibraryCalls(Module &module, abi::CpuLevel cpu) {
  replaceSlowConversions(module, cpu);
  for (Function &function : make_early_inc_range(module))
    if (const std::optional<Stem> stem = stemOf(function)) lowerCallsOf(function, *stem, cpu);
  replaceOpaqueTypes(module);
  linkBitcode(module, cpu);
}

} // namespace weft::builtins
