#include "jit/check/Hooks.h"

#include "builtins/group/Primitives.h"
#include "ir/Types.h"
#include "support/Checker.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr std::array<std::string_view, 5> names = {"weft.check.access", "weft.check.declare", "weft.check.fence",
                                                   "weft.check.arrive", "weft.check.leave"};

template <auto Member> struct Forward;
template <class Result, class... Operands, Result (Checker::*Member)(Operands...)> struct Forward<Member> {
  static Result call(PrintfBuffer *host, Operands... operands) {
    return (static_cast<Checker *>(host)->*Member)(operands...);
  }
};

template <auto... Members> auto addressesOf() {
  return std::array{reinterpret_cast<void *>(&Forward<Members>::call)...};
}

} // namespace

CallInst *callHook(IRBuilderBase &builder, Hook hook, ArrayRef<Value *> operands) {
  SmallVector<Value *> all = {readState(builder, builtins::State::Host),
                              builder.CreateTrunc(readState(builder, builtins::State::LinearId), builder.getInt32Ty())};
  append_range(all, operands);
  FunctionType *type = ir::signatureOf(hook == Hook::Access ? builder.getPtrTy() : builder.getVoidTy(), all);
  Module &module = *builder.GetInsertBlock()->getModule();
  CallInst *call = builder.CreateCall(module.getOrInsertFunction(names[static_cast<size_t>(hook)], type), all);
  call->getCalledFunction()->setDoesNotThrow();
  call->getCalledFunction()->setOnlyAccessesInaccessibleMemory();
  return call;
}

void *findHook(std::string_view name) {
  const auto addresses =
      addressesOf<&Checker::access, &Checker::declare, &Checker::fence, &Checker::arrive, &Checker::leave>();
  const auto *found = find(names, name);
  return found == names.end() ? nullptr : addresses[found - names.begin()];
}

} // namespace weft::jit
