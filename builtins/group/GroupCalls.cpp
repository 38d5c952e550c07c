#include "builtins/group/GroupCalls.h"

#include "builtins/group/GroupCall.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::builtins {
namespace {

/// Empty unless `function` declares a builtin that is not the library's to lower.
StringRef groupStemOf(const Function *function) {
  if (!function || !function->isDeclaration() || parseStem(function->getName())) return {};
  StringRef name = function->getName().split('.').first;
  return name.consume_front("__spirv_") ? name : StringRef();
}

const GroupBuiltin *findBuiltin(std::string_view name) {
  for (const auto table : {builtInVariables(), reductionBuiltins(), subGroupBuiltins(), synchronizationBuiltins()})
    if (const auto found = std::ranges::find(table, name, &GroupBuiltin::name); found != table.end()) return &*found;
  return nullptr;
}

/// Replaces a call whose scope is a run-time value with a branch to one call for each scope.
std::array<CallInst *, 2> splitByScope(CallInst &call) {
  Value *scope = call.getArgOperand(0);
  const auto constant = [&](abi::Scope value) { return ConstantInt::get(scope->getType(), value); };
  IRBuilder<> builder(&call);
  std::array<Instruction *, 2> ends{};
  SplitBlockAndInsertIfThenElse(builder.CreateICmpULE(scope, constant(abi::WorkGroupScope)), &call, &ends[0], &ends[1]);

  builder.SetInsertPoint(&call);
  PHINode *result = call.getType()->isVoidTy() ? nullptr : builder.CreatePHI(call.getType(), 2);
  std::array<CallInst *, 2> copies{};
  for (const unsigned side : {0, 1}) {
    copies[side] = cast<CallInst>(call.clone());
    copies[side]->setArgOperand(0, constant(side == 0 ? abi::WorkGroupScope : abi::SubGroupScope));
    copies[side]->insertBefore(ends[side]->getIterator());
    if (result) result->addIncoming(copies[side], ends[side]->getParent());
  }
  if (result) call.replaceAllUsesWith(result);
  call.eraseFromParent();
  return copies;
}

void lower(CallInst &original, const GroupBuiltin &builtin, abi::CpuLevel cpu, unsigned subGroupSize) {
  const auto *scope = builtin.takesScope ? dyn_cast<ConstantInt>(original.getArgOperand(0)) : nullptr;
  if (builtin.takesScope && !scope) {
    for (CallInst *copy : splitByScope(original)) lower(*copy, builtin, cpu, subGroupSize);
    return;
  }
  GroupCall call(original, builtin.signature, cpu, subGroupSize);
  if (scope && scope->getValue().ule(abi::WorkGroupScope)) call.scope = abi::WorkGroupScope;
  if (Value *result = builtin.lower(call)) original.replaceAllUsesWith(result);
  original.eraseFromParent();
}

} // namespace

Value *GroupCall::subGroupItems() {
  Value *first = CreateAnd(state(State::LinearId), -uint64_t(subGroupSize));
  Value *rest = CreateTrunc(CreateSub(volume(State::LocalSize), first), getInt32Ty());
  return CreateBinaryIntrinsic(Intrinsic::umin, rest, getInt32(subGroupSize));
}

Value *GroupCall::shuffle(Value *value, Value *sourceLane) {
  sourceLane = CreateAnd(sourceLane, subGroupSize - 1);
  Values parts = components(value);
  for (Value *&part : parts) part = meet(*this, Meeting::Shuffle, {part, sourceLane});
  return compose(parts);
}

Value *GroupCall::combineInScope(Value *value, Combination how) {
  const Meeting meeting = scope == abi::WorkGroupScope ? Meeting::GroupCombine : Meeting::SubGroupCombine;
  Values parts = components(value);
  for (Value *&part : parts) {
    // Values meet in memory, where a vector of bools or of odd integers has no room for each by itself. Most
    // bools come from comparing words, and would take longer to pack than to keep that wide.
    Type *own = part->getType();
    const bool isSigned =
        how.operation == Combination::Operation::SignedMin || how.operation == Combination::Operation::SignedMax;
    if (own->isIntegerTy())
      part = CreateIntCast(
          part, getIntNTy(own->isIntegerTy(1) ? 32 : std::max(8U, bit_ceil(own->getIntegerBitWidth()))), isSigned);
    part = CreateTrunc(combineAcross(*this, meeting, part, how), own);
  }
  return compose(parts);
}

Value *GroupCall::toMask(Value *ballotBits) {
  return CreateInsertElement(Constant::getNullValue(FixedVectorType::get(getInt32Ty(), 4)), ballotBits, uint64_t(0));
}

void checkGroupCalls(const Module &module) {
  for (const Function &function : module) {
    const StringRef stem = groupStemOf(&function);
    if (stem.empty() || function.use_empty()) continue;
    const GroupBuiltin *builtin = findBuiltin(stem);
    checkUses(function, builtin ? builtin->signature : std::string_view());
  }
}

void lowerGroupCalls(Function &kernel, abi::CpuLevel cpu, unsigned subGroupSize) {
  SmallVector<std::pair<CallInst *, const GroupBuiltin *>> calls;
  for (Instruction &instruction : instructions(kernel))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      if (const StringRef stem = groupStemOf(call->getCalledFunction()); !stem.empty())
        calls.emplace_back(call, findBuiltin(stem));
  for (const auto &[call, builtin] : calls) lower(*call, *builtin, cpu, subGroupSize);
}

} // namespace weft::builtins
