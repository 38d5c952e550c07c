#include "jit/kernel/Traits.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Polling.h"
#include "jit/kernel/GridLoops.h"
#include "jit/kernel/Objects.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::State;
using Kind = abi::Parameter::Kind;

/// Whether some instruction that is computed from `source`, through instructions that `passes` accepts, is a `goal`.
bool flowsTo(const Value &source, function_ref<bool(const Instruction &)> goal,
             function_ref<bool(const Instruction &)> passes) {
  SmallPtrSet<const Value *, 16> seen;
  for (SmallVector<const Value *> work = {&source}; !work.empty();)
    for (const User *user : work.pop_back_val()->users()) {
      const auto &instruction = *cast<Instruction>(user);
      if (goal(instruction)) return true;
      if (passes(instruction) && seen.insert(user).second) work.push_back(user);
    }
  return false;
}

bool steers(const Argument &argument) {
  const auto decides = [](const Instruction &user) {
    return isa<ICmpInst, SwitchInst, GetElementPtrInst, MinMaxIntrinsic>(user) || user.isIntDivRem();
  };
  return argument.getType()->isIntegerTy() &&
         flowsTo(argument, decides, [](const Instruction &user) { return user.getType()->isIntegerTy(); });
}

bool seesGroup(const Instruction &instruction) {
  if (builtins::asMeeting(&instruction)) return true;
  const auto read = builtins::asStateRead(&instruction);
  return read && is_contained({State::LocalId, State::GroupId, State::LocalSize, State::EnqueuedLocalSize,
                               State::GroupCount, State::LinearId},
                              read->state);
}

bool mayWriteThrough(const Argument &argument) {
  // Whatever is not plainly a read counts, also handing the pointer on.
  const auto derives = [](const Instruction &user) {
    return isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst>(user);
  };
  return flowsTo(
      argument, [&](const Instruction &user) { return !derives(user) && !isa<LoadInst, ICmpInst>(user); }, derives);
}

bool makesPointer(const Instruction &instruction, const abi::KernelInfo &info) {
  const Type &type = *instruction.getType();
  if (!isa<LoadInst, AtomicRMWInst, IntToPtrInst>(instruction) || type.isIntOrIntVectorTy() || type.isFPOrFPVectorTy())
    return false;
  // An image's texels count as its argument.
  const auto *source = dyn_cast<Argument>(instruction.getOperand(0)->stripInBoundsOffsets());
  return !source || info.parameters[source->getArgNo()].kind != Kind::Image;
}

} // namespace

KernelTraits findTraits(Function &kernel, const abi::KernelInfo &info, std::vector<Member> members) {
  KernelTraits traits{.members = std::move(members), .gridBounds = findGridBounds(kernel)};
  traits.seesGroups = any_of(instructions(kernel), seesGroup) || !localVariablesOf(kernel).empty();
  traits.mayWait = pollsMemory(kernel);
  traits.makesPointers =
      any_of(instructions(kernel), [&](const Instruction &each) { return makesPointer(each, info); });
  for (const auto [index, parameter] : enumerate(info.parameters)) {
    const Argument &argument = *kernel.getArg(index);
    if (parameter.kind == Kind::Local && !argument.use_empty()) traits.seesGroups = true;
    if (parameter.kind == Kind::Image || parameter.kind == Kind::Sampler ||
        (parameter.kind == Kind::Value && steers(argument)))
      traits.steeringParameters.push_back(index);
    if ((parameter.kind == Kind::Global && mayWriteThrough(argument)) ||
        (parameter.kind == Kind::Image && !parameter.readOnly))
      traits.writtenParameters.push_back(index);
  }
  return traits;
}

} // namespace weft::jit
