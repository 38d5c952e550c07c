#include "builtins/group/GroupCall.h"
#include "ir/KernelIr.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::builtins {
namespace {

using Operation = Combination::Operation;

/// (scope, group operation, value, optional cluster size)
template <Operation Which> Value *arithmetic(GroupCall &call) {
  constexpr unsigned clusteredReduce = 3;
  const auto *literal = dyn_cast<ConstantInt>(call[1]);
  const uint64_t mode = literal ? literal->getLimitedValue() : 0;
  if (mode < clusteredReduce) return call.combineInScope(call[2], {Which, static_cast<Combination::Mode>(mode)});

  // The size is a constant by the rules, but unoptimized code may pass it through memory.
  Value *size = call.operands.size() > 3 && call[3]->getType()->isIntegerTy() ? call.index(3) : call.getInt32(0);
  call.scope = abi::SubGroupScope;
  if (const auto *constant = dyn_cast<ConstantInt>(size))
    return call.combineInScope(call[2], {.operation = Which, .cluster = bit_floor<unsigned>(constant->getZExtValue())});
  Value *result = call[2];
  for (unsigned cluster = 2; cluster <= call.subGroupSize; cluster *= 2)
    result = call.CreateSelect(call.CreateICmpUGE(size, call.getInt32(cluster)),
                               call.combineInScope(call[2], {.operation = Which, .cluster = cluster}), result);
  return result;
}

template <bool All> Value *vote(GroupCall &call) {
  if (call.scope == abi::WorkGroupScope) return call.combineInScope(call[1], {All ? Operation::And : Operation::Or});
  return All ? call.CreateIsNull(call.ballot(call.CreateNot(call[1]))) : call.CreateIsNotNull(call.ballot(call[1]));
}

/// (scope, value, local id of up to three dimensions)
Value *broadcast(GroupCall &call) {
  const Call::Values id = call.components(call[2]);
  if (call.scope == abi::SubGroupScope) return call.shuffle(call[1], call.CreateZExtOrTrunc(id[0], call.getInt32Ty()));

  Value *isSource = call.getTrue();
  for (unsigned dimension = 0; dimension < std::min<size_t>(id.size(), 3); ++dimension) {
    // A single index in a group of several dimensions is a linear one.
    Value *own = id.size() == 1 ? call.state(State::LinearId) : call.state(State::LocalId, dimension);
    isSource = call.CreateAnd(call.CreateICmpEQ(own, call.CreateZExtOrTrunc(id[dimension], own->getType())), isSource);
  }

  auto *variable = new GlobalVariable(*call.GetInsertBlock()->getModule(), call.type, false,
                                      GlobalValue::InternalLinkage, PoisonValue::get(call.type), "broadcast", nullptr,
                                      GlobalValue::NotThreadLocal, ir::workgroupAddressSpace);
  Value *offer = call.CreateAddrSpaceCast(variable, call.getPtrTy());
  Instruction *rest = &*call.GetInsertPoint();
  call.SetInsertPoint(SplitBlockAndInsertIfThen(isSource, rest, false));
  call.CreateStore(call[1], offer);
  call.SetInsertPoint(rest);
  meet(call, Meeting::Barrier);
  Value *result = call.CreateLoad(call.type, offer);
  meet(call, Meeting::Barrier); // Or the next iteration's offer might come too early.
  return result;
}

constexpr GroupBuiltin table[] = {
    {"GroupAll", "b:ib", vote<true>, true},
    {"GroupAny", "b:ib", vote<false>, true},
    {"GroupNonUniformAll", "b:ib", vote<true>, true},
    {"GroupNonUniformAny", "b:ib", vote<false>, true},
    {"GroupBroadcast", "T:iTn", broadcast, true},
    {"GroupNonUniformBroadcast", "T:iTn", broadcast, true},
#define WEFT_ARITHMETIC(name, suffix, signature, operation)                                                            \
  {"Group" name suffix, signature, arithmetic<Operation::operation>, true}, {                                          \
    "GroupNonUniform" name, signature "*", arithmetic<Operation::operation>, true                                      \
  }
    WEFT_ARITHMETIC("IAdd", "", "I:ikI", Add),
    WEFT_ARITHMETIC("FAdd", "", "F:ikF", Add),
    WEFT_ARITHMETIC("SMin", "", "I:ikI", SignedMin),
    WEFT_ARITHMETIC("UMin", "", "I:ikI", UnsignedMin),
    WEFT_ARITHMETIC("FMin", "", "F:ikF", SignedMin),
    WEFT_ARITHMETIC("SMax", "", "I:ikI", SignedMax),
    WEFT_ARITHMETIC("UMax", "", "I:ikI", UnsignedMax),
    WEFT_ARITHMETIC("FMax", "", "F:ikF", SignedMax),
    WEFT_ARITHMETIC("IMul", "KHR", "I:ikI", Multiply),
    WEFT_ARITHMETIC("FMul", "KHR", "F:ikF", Multiply),
    WEFT_ARITHMETIC("BitwiseAnd", "KHR", "I:ikI", And),
    WEFT_ARITHMETIC("BitwiseOr", "KHR", "I:ikI", Or),
    WEFT_ARITHMETIC("BitwiseXor", "KHR", "I:ikI", Xor),
    WEFT_ARITHMETIC("LogicalAnd", "KHR", "B:ikB", And),
    WEFT_ARITHMETIC("LogicalOr", "KHR", "B:ikB", Or),
    WEFT_ARITHMETIC("LogicalXor", "KHR", "B:ikB", Xor),
#undef WEFT_ARITHMETIC
};

} // namespace

std::span<const GroupBuiltin> reductionBuiltins() { return table; }

} // namespace weft::builtins
