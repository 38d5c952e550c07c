#include "builtins/group/GroupCall.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::builtins {
namespace {

/// A group runs on one thread, so only a scope beyond the group needs more than an order for the compiler.
void fence(GroupCall &call, Value *memoryScope) {
  const auto *scope = dyn_cast<ConstantInt>(memoryScope);
  const bool withinGroup = scope && scope->getValue().uge(abi::WorkGroupScope);
  call.CreateFence(AtomicOrdering::SequentiallyConsistent, withinGroup ? SyncScope::SingleThread : SyncScope::System);
}

/// A sub-group runs in lockstep, so it never has to wait for itself.
void waitForScope(GroupCall &call) {
  if (call.scope == abi::WorkGroupScope)
    meet(call, Meeting::Barrier);
  else
    call.ballot(call.getTrue());
}

/// (execution scope, memory scope, semantics)
Value *controlBarrier(GroupCall &call) {
  const auto *memoryScope = dyn_cast<ConstantInt>(call[1]);
  if (call.scope == abi::SubGroupScope || !memoryScope || memoryScope->getValue().ult(call.scope)) fence(call, call[1]);
  waitForScope(call);
  return nullptr;
}

Value *waitForEvents(GroupCall &call) {
  if (call.scope == abi::SubGroupScope)
    call.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  waitForScope(call);
  return nullptr;
}

/// (scope, destination, source, count, stride, event, element size, the destination's storage class)
/// The work-items share the copy out, and make it at once. The stride is that of the side in global memory.
Value *asyncCopy(GroupCall &call) {
  Type *i64 = call.getInt64Ty();
  const bool wholeGroup = call.scope == abi::WorkGroupScope;
  Value *first = wholeGroup ? call.state(State::LinearId) : call.CreateZExt(call.lane(), i64);
  Value *step = wholeGroup ? call.volume(State::LocalSize) : call.CreateZExt(call.subGroupItems(), i64);
  Value *count = call.CreateZExtOrTrunc(call[3], i64);
  Value *size = call.CreateZExtOrTrunc(call[6], i64);
  Value *stride = call.CreateMul(call.CreateZExtOrTrunc(call[4], i64), size);
  Value *toLocal = call.CreateICmpEQ(call.index(7), call.getInt32(abi::LocalStorage));

  BasicBlock *before = call.GetInsertBlock();
  BasicBlock *after = SplitBlock(before, call.GetInsertPoint());
  BasicBlock *body = BasicBlock::Create(call.getContext(), "copy", before->getParent(), after);
  before->getTerminator()->eraseFromParent();
  call.SetInsertPoint(before);
  call.CreateCondBr(call.CreateICmpULT(first, count), body, after);

  call.SetInsertPoint(body);
  PHINode *index = call.CreatePHI(i64, 2);
  Value *destination = call.CreatePtrAdd(call[1], call.CreateMul(index, call.CreateSelect(toLocal, size, stride)));
  Value *source = call.CreatePtrAdd(call[2], call.CreateMul(index, call.CreateSelect(toLocal, stride, size)));
  call.CreateMemCpy(destination, Align(1), source, Align(1), size);
  Value *next = call.CreateAdd(index, step);
  call.CreateCondBr(call.CreateICmpULT(next, count), body, after);
  index->addIncoming(first, before);
  index->addIncoming(next, body);
  return call[5];
}

Value *liesBetween(GroupCall &call, State begin, State end) {
  return call.CreateAnd(call.CreateICmpUGE(call[0], call.state(begin)), call.CreateICmpULT(call[0], call.state(end)));
}

Value *isLocal(GroupCall &call) { return liesBetween(call, State::LocalMemory, State::PrivateMemory); }
Value *isPrivate(GroupCall &call) { return liesBetween(call, State::PrivateMemory, State::PrivateMemoryEnd); }

Value *byStorage(GroupCall &call, unsigned forLocal, unsigned forPrivate, unsigned forGlobal) {
  return call.CreateSelect(isLocal(call), call.getInt32(forLocal),
                           call.CreateSelect(isPrivate(call), call.getInt32(forPrivate), call.getInt32(forGlobal)));
}

Value *castFromGeneric(GroupCall &call) {
  Value *fits = call.CreateICmpEQ(byStorage(call, abi::LocalStorage, abi::PrivateStorage, abi::GlobalStorage), call[1]);
  return call.CreateSelect(fits, call[0], Constant::getNullValue(call.type));
}

Value *semanticsOfPointer(GroupCall &call) {
  return call.CreateZExtOrTrunc(byStorage(call, abi::LocalMemory, 0, abi::GlobalMemory), call.type);
}

constexpr GroupBuiltin table[] = {
    {"ControlBarrier", "v:iii", controlBarrier, true},
    {"MemoryBarrier", "v:ii", [](GroupCall &call) -> Value * { return fence(call, call[0]), nullptr; }},
    {"GroupAsyncCopy", "e:ippiieii", asyncCopy, true},
    {"GroupWaitEvents", "v:iip", waitForEvents, true},
    {"GenericCastToPtrExplicit", "p:pk", castFromGeneric},
    {"GenericPtrMemSemantics", "i:p", semanticsOfPointer},
};

} // namespace

std::span<const GroupBuiltin> synchronizationBuiltins() { return table; }

} // namespace weft::builtins
