#include "jit/check/WatchBarriers.h"

#include "abi/MemoryModel.h"
#include "jit/check/Hooks.h"
#include "jit/check/Sites.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace weft::jit {
namespace {

void watch(CallInst &call, StringRef stem, abi::CheckTable &table) {
  IRBuilder<> builder(&call);
  const auto operand = [&](unsigned index) {
    return builder.CreateZExtOrTrunc(call.getArgOperand(index), builder.getInt32Ty());
  };
  if (stem == "MemoryBarrier") return void(callHook(builder, Hook::Fence, {operand(1)}));

  Value *scope = operand(0), *memoryScope = scope, *semantics = builder.getInt32(abi::LocalMemory | abi::GlobalMemory);
  if (stem == "ControlBarrier") {
    memoryScope = operand(1);
    semantics = operand(2);
  } else if (stem != "GroupWaitEvents") {
    // Whoever implements a group's reduction needs a barrier for it, but a sub-group's runs in registers.
    Value *isGroup = builder.CreateICmpULE(scope, builder.getInt32(abi::WorkGroupScope));
    semantics = builder.CreateSelect(isGroup, semantics, builder.getInt32(0));
  }
  callHook(builder, Hook::Arrive,
           {addSite(table, call, {.kind = abi::CheckSite::Kind::Barrier}), scope, memoryScope, semantics});
  builder.SetInsertPoint(call.getNextNode());
  callHook(builder, Hook::Leave, {scope, semantics});
}

bool synchronizes(StringRef stem) {
  if (stem == "ControlBarrier" || stem == "MemoryBarrier") return true;
  return stem.starts_with("Group") && !stem.starts_with("GroupNonUniform") && stem != "GroupAsyncCopy";
}

} // namespace

void watchBarriers(Function &kernel, abi::CheckTable &table) {
  for (Instruction &instruction : make_early_inc_range(instructions(kernel)))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      if (StringRef stem = call->getCalledFunction()->getName().split('.').first;
          stem.consume_front("__spirv_") && synchronizes(stem))
        watch(*call, stem, table);
}

} // namespace weft::jit
