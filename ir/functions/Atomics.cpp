// Atomic functions, fences and barriers: all that takes a memory order or a memory scope.

#include "abi/MemoryModel.h"
#include "ir/functions/Call.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::ir {
namespace {

using enum abi::Scope;

/// OpenCL C's `memory_order`.
enum Order : uint32_t { Relaxed = 0, Acquire = 2, Release = 3, AcquireRelease = 4, SequentiallyConsistent = 5 };

/// OpenCL C's local and global fence flags are SPIR-V's, this many bits lower.
constexpr unsigned fenceFlagShift = 8;

// Orders and scopes need not be constants, so they are converted by arithmetic, which folds if they are.

/// The memory semantics for the argument at `index`, if there is one.
Value *semanticsAt(Call &call, size_t index, Order byDefault = SequentiallyConsistent) {
  Value *order = index < call.arguments.size() ? call.word(index) : call.getInt32(byDefault);
  return call.CreateLShr(call.CreateShl(call.getInt32(1), call.CreateAnd(order, 7)), 1);
}

Value *scopeAt(Call &call, size_t index, abi::Scope byDefault = DeviceScope) {
  if (index >= call.arguments.size()) return call.getInt32(byDefault);
  // Four bits for each value of `memory_scope`.
  constexpr uint32_t scopes =
      WorkItemScope | WorkGroupScope << 4 | DeviceScope << 8 | CrossDeviceScope << 12 | SubGroupScope << 16;
  return call.CreateAnd(call.CreateLShr(call.getInt32(scopes), call.CreateShl(call.CreateAnd(call.word(index), 7), 2)),
                        15);
}

/// (pointer, `Count` values, [order, [scope]])
template <unsigned Count, Order ByDefault = SequentiallyConsistent> Value *atomic(Call &call) {
  Call::Values operands{call[0], scopeAt(call, Count + 2), semanticsAt(call, Count + 1, ByDefault)};
  if (Count > 0) operands.push_back(call[1]);
  return call.builtin(call.stem(), call.type, operands);
}

/// SPIR-V can add floats, but not subtract them.
Value *subtract(Call &call) {
  if (!call.type->isFloatingPointTy()) return atomic<1>(call);
  return call.builtin("AtomicFAddEXT", call.type,
                      {call[0], scopeAt(call, 3), semanticsAt(call, 2), call.CreateFNeg(call.floats(1))});
}

/// OpenCL C 1's (pointer, expected, desired), which returns the old value.
Value *compareAndReturn(Call &call) {
  Value *relaxed = call.getInt32(0);
  return call.builtin(call.stem(), call.type,
                      {call[0], call.getInt32(DeviceScope), relaxed, relaxed, call[2], call[1]});
}

/// (pointer, pointer to expected, desired, [order on success, order on failure, [scope]])
Value *compareAndUpdate(Call &call) {
  call.require(call[2]->getType()->isIntegerTy() || call[2]->getType()->isFloatingPointTy());
  Type *bits = call.getIntNTy(call[2]->getType()->getScalarSizeInBits());
  Value *expected = call.CreateLoad(bits, call.argument(1, call.getPtrTy()));
  Value *found = call.builtin(call.stem(), bits,
                              {call[0], scopeAt(call, 5), semanticsAt(call, 3), semanticsAt(call, 4),
                               call.CreateBitCast(call[2], bits), expected});
  Value *succeeded = call.CreateICmpEQ(found, expected);
  // After a success, the place of the expected value may already belong to another work-item.
  call.SetInsertPoint(SplitBlockAndInsertIfElse(succeeded, call.GetInsertPoint(), false));
  call.CreateStore(found, call[1]);
  return succeeded;
}

/// The flags are the first argument.
Value *withFenceFlags(Call &call, Value *semantics) {
  return call.CreateOr(call.CreateShl(call.CreateAnd(call.word(0), 3), fenceFlagShift), semantics);
}

/// (flags, [order, scope])
template <Order ByDefault> Value *fence(Call &call) {
  Value *scope = scopeAt(call, 2, WorkGroupScope);
  return call.convergentBuiltin("MemoryBarrier", call.type,
                                {scope, withFenceFlags(call, semanticsAt(call, 1, ByDefault))});
}

/// (flags, [scope])
template <abi::Scope Among> Value *barrier(Call &call) {
  return call.convergentBuiltin(
      "ControlBarrier", call.type,
      {call.getInt32(Among), scopeAt(call, 1, Among), withFenceFlags(call, semanticsAt(call, 2, AcquireRelease))});
}

Value *fenceOfPointer(Call &call) {
  return call.CreateLShr(call.builtin(call.stem(), call.getInt32Ty(), call[0]), fenceFlagShift);
}

constexpr Stems minimum{"AtomicSMin", "AtomicUMin", "AtomicFMinEXT"};
constexpr Stems maximum{"AtomicSMax", "AtomicUMax", "AtomicFMaxEXT"};

constexpr Rule rules[] = {
    {"atomic_add", atomic<1, Relaxed>, {"AtomicIAdd"}},
    {"atomic_sub", atomic<1, Relaxed>, {"AtomicISub"}},
    {"atomic_inc", atomic<0, Relaxed>, {"AtomicIIncrement"}},
    {"atomic_dec", atomic<0, Relaxed>, {"AtomicIDecrement"}},
    {"atomic_min", atomic<1, Relaxed>, minimum},
    {"atomic_max", atomic<1, Relaxed>, maximum},
    {"atomic_and", atomic<1, Relaxed>, {"AtomicAnd"}},
    {"atomic_or", atomic<1, Relaxed>, {"AtomicOr"}},
    {"atomic_xor", atomic<1, Relaxed>, {"AtomicXor"}},
    {"atomic_xchg", atomic<1, Relaxed>, {"AtomicExchange"}},
    {"atomic_cmpxchg", compareAndReturn, {"AtomicCompareExchange"}},

    {"atomic_init", atomic<1, Relaxed>, {"AtomicStore"}},
    {"atomic_load", atomic<0>, {"AtomicLoad"}},
    {"atomic_store", atomic<1>, {"AtomicStore"}},
    {"atomic_exchange", atomic<1>, {"AtomicExchange"}},
    {"atomic_compare_exchange_strong", compareAndUpdate, {"AtomicCompareExchange"}},
    {"atomic_compare_exchange_weak", compareAndUpdate, {"AtomicCompareExchangeWeak"}},
    {"atomic_fetch_add", atomic<1>, {"AtomicIAdd", "AtomicIAdd", "AtomicFAddEXT"}},
    {"atomic_fetch_sub", subtract, {"AtomicISub"}},
    {"atomic_fetch_min", atomic<1>, minimum},
    {"atomic_fetch_max", atomic<1>, maximum},
    {"atomic_fetch_and", atomic<1>, {"AtomicAnd"}},
    {"atomic_fetch_or", atomic<1>, {"AtomicOr"}},
    {"atomic_fetch_xor", atomic<1>, {"AtomicXor"}},
    {"atomic_flag_test_and_set", atomic<0>, {"AtomicFlagTestAndSet"}},
    {"atomic_flag_clear", atomic<0>, {"AtomicFlagClear"}},

    {"mem_fence", fence<AcquireRelease>},
    {"read_mem_fence", fence<Acquire>},
    {"write_mem_fence", fence<Release>},
    {"atomic_work_item_fence", fence<SequentiallyConsistent>},
    {"get_fence", fenceOfPointer, {"GenericPtrMemSemantics"}},
    {"barrier", barrier<WorkGroupScope>},
    {"work_group_barrier", barrier<WorkGroupScope>},
    {"sub_group_barrier", barrier<SubGroupScope>},
};

} // namespace

std::span<const Rule> atomicRules() { return rules; }

} // namespace weft::ir
