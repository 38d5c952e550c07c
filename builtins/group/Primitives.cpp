#include "builtins/group/Primitives.h"

#include "ir/KernelIr.h"
#include "ir/Types.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::builtins {
namespace {

constexpr std::array<StringLiteral, 18> stateNames = {
    "weft.local.id",      "weft.global.id",      "weft.group.id",      "weft.group.start", "weft.local.size",
    "weft.enqueued.size", "weft.global.size",    "weft.global.offset", "weft.group.count", "weft.linear.id",
    "weft.dimensions",    "weft.slot",           "weft.slot.count",    "weft.launch.host", "weft.launch.fault",
    "weft.local.memory",  "weft.private.memory", "weft.private.end"};

constexpr std::array<StringLiteral, 5> meetingNames = {"weft.barrier", "weft.group.combine", "weft.subgroup.combine",
                                                       "weft.subgroup.shuffle", "weft.subgroup.ballot"};

constexpr StringLiteral holdsSurelyName = "weft.holds.surely";

StringRef calleeName(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isIntrinsic() ? callee->getName() : StringRef();
}

CallInst *callPrimitive(IRBuilderBase &builder, StringRef name, Type *result, ArrayRef<Value *> operands) {
  FunctionCallee callee =
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, ir::signatureOf(result, operands));
  CallInst *call = builder.CreateCall(callee, operands);
  call->getCalledFunction()->setDoesNotThrow();
  call->getCalledFunction()->setWillReturn();
  return call;
}

unsigned constantOperand(const Value *call, unsigned index) {
  return cast<ConstantInt>(cast<CallInst>(call)->getArgOperand(index))->getZExtValue();
}

} // namespace

CallInst *readState(IRBuilderBase &builder, State state, unsigned dimension) {
  SmallVector<Value *, 1> operands;
  if (state < State::LinearId) operands.push_back(builder.getInt32(dimension));
  Type *type = state < State::Host ? static_cast<Type *>(builder.getInt64Ty()) : builder.getPtrTy();
  CallInst *call = callPrimitive(builder, stateNames[static_cast<size_t>(state)], type, operands);
  ir::markPure(*call->getCalledFunction());
  call->addRetAttr(Attribute::NoUndef);
  return call;
}

std::optional<StateRead> asStateRead(const Value *value) {
  const StringRef name = calleeName(value);
  const auto *found = name.empty() ? stateNames.end() : find(stateNames, name);
  if (found == stateNames.end()) return std::nullopt;
  const auto state = static_cast<State>(found - stateNames.begin());
  return StateRead{state, state < State::LinearId ? constantOperand(value, 0) : 0};
}

CallInst *meet(IRBuilderBase &builder, Meeting meeting, ArrayRef<Value *> operands) {
  std::string name = meetingNames[static_cast<size_t>(meeting)].str();
  Type *type = meeting == Meeting::Barrier ? builder.getVoidTy() : operands[0]->getType();
  if (meeting == Meeting::Ballot)
    type = builder.getInt32Ty();
  else if (meeting != Meeting::Barrier)
    raw_string_ostream(name) << '.' << *type;

  CallInst *call = callPrimitive(builder, name, type, operands);
  call->getCalledFunction()->setConvergent();
  // The result depends on which lanes are active, which is hidden state to LLVM.
  if (isSubGroupMeeting(*call)) call->getCalledFunction()->setOnlyAccessesInaccessibleMemory();
  return call;
}

CallInst *combineAcross(IRBuilderBase &builder, Meeting meeting, Value *value, Combination how) {
  return meet(builder, meeting,
              {value, builder.getInt32(static_cast<unsigned>(how.operation)),
               builder.getInt32(static_cast<unsigned>(how.mode)), builder.getInt32(how.cluster)});
}

std::optional<Meeting> asMeeting(const Value *value) {
  const StringRef name = calleeName(value);
  if (name.empty()) return std::nullopt;
  const auto *found = find_if(meetingNames, [&](StringRef stem) { return name.starts_with(stem); });
  if (found == meetingNames.end()) return std::nullopt;
  return static_cast<Meeting>(found - meetingNames.begin());
}

Combination combinationOf(const Value *combine) {
  return {static_cast<Combination::Operation>(constantOperand(combine, 1)),
          static_cast<Combination::Mode>(constantOperand(combine, 2)), constantOperand(combine, 3)};
}

CallInst *holdsSurely(IRBuilderBase &builder, Value *comparison, bool expected) {
  return callPrimitive(builder, holdsSurelyName, builder.getInt1Ty(), {comparison, builder.getInt1(expected)});
}

bool isHoldsSurely(const Value &value) { return calleeName(&value) == holdsSurelyName; }

bool isBarrier(const Value &value) {
  const std::optional<Meeting> meeting = asMeeting(&value);
  return meeting == Meeting::Barrier || meeting == Meeting::GroupCombine;
}

bool isSubGroupMeeting(const Value &value) { return asMeeting(&value) && !isBarrier(value); }

} // namespace weft::builtins
