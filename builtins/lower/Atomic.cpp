// Atomic instructions. Each starts with a pointer, a scope and memory semantics. The scope is ignored: producers state
// `Workgroup` for atomics that many groups share.

#include "abi/MemoryModel.h"
#include "builtins/Call.h"

using namespace llvm;

namespace weft::builtins {
namespace {

using enum abi::Semantics;

enum class Access { Read, Write, Both };

/// Semantics that are known only at run time get the strongest ordering.
AtomicOrdering orderingOf(const Value *semantics, Access access) {
  const auto *constant = dyn_cast<ConstantInt>(semantics);
  const uint64_t mask = constant ? constant->getZExtValue() : uint64_t(SequentiallyConsistent);
  if (mask & SequentiallyConsistent) return AtomicOrdering::SequentiallyConsistent;
  const bool acquires = access != Access::Write && (mask & (Acquire | AcquireRelease));
  const bool releases = access != Access::Read && (mask & (Release | AcquireRelease));
  if (acquires) return releases ? AtomicOrdering::AcquireRelease : AtomicOrdering::Acquire;
  return releases ? AtomicOrdering::Release : AtomicOrdering::Monotonic;
}

Align sizeOf(const Type *type) { return Align(type->isPointerTy() ? 8 : type->getScalarSizeInBits() / 8); }

Value *load(Call &call) {
  LoadInst *load = call.CreateAlignedLoad(call.type, call[0], sizeOf(call.type));
  load->setAtomic(orderingOf(call[2], Access::Read));
  return load;
}

Value *store(Call &call, Value *value) {
  call.CreateAlignedStore(value, call[0], sizeOf(value->getType()))->setAtomic(orderingOf(call[2], Access::Write));
  return nullptr;
}

Value *modify(Call &call, AtomicRMWInst::BinOp operation, Value *value) {
  return call.CreateAtomicRMW(operation, call[0], value, sizeOf(value->getType()), orderingOf(call[2], Access::Both));
}

template <AtomicRMWInst::BinOp Operation> Value *withOperand(Call &call) { return modify(call, Operation, call[3]); }

template <AtomicRMWInst::BinOp Operation> Value *withOne(Call &call) {
  return modify(call, Operation, ConstantInt::get(call.type, 1));
}

/// The weak form is strong too: its result cannot tell a caller of a spurious failure.
Value *compareExchange(Call &call) {
  const auto comparable = [&](Value *value) { return call.type->isFloatingPointTy() ? call.bits(value) : value; };
  Value *desired = comparable(call[4]), *expected = comparable(call[5]);
  Value *outcome = call.CreateAtomicCmpXchg(call[0], expected, desired, sizeOf(call.type),
                                            orderingOf(call[2], Access::Both), orderingOf(call[3], Access::Read));
  return call.CreateBitCast(call.CreateExtractValue(outcome, 0), call.type);
}

Value *testAndSet(Call &call) { return call.CreateIsNotNull(modify(call, AtomicRMWInst::Xchg, call.getInt32(1))); }

bool isMachineWord(const CallInst &call) {
  const Type *type = call.getType()->isVoidTy() ? call.getArgOperand(3)->getType() : call.getType();
  if (type->isVectorTy()) return false;
  return type->isPointerTy() || (type->getScalarSizeInBits() >= 8 && isPowerOf2_32(type->getScalarSizeInBits()));
}

constexpr Builtin table[] = {
    {"AtomicLoad", "T:pii", load, isMachineWord},
    {"AtomicStore", "v:piiT", [](Call &call) { return store(call, call[3]); }, isMachineWord},
    {"AtomicExchange", "T:piiT", withOperand<AtomicRMWInst::Xchg>, isMachineWord},
    {"AtomicCompareExchange", "T:piiiTT", compareExchange, isMachineWord},
    {"AtomicCompareExchangeWeak", "T:piiiTT", compareExchange, isMachineWord},
    {"AtomicIIncrement", "I:pii", withOne<AtomicRMWInst::Add>, isMachineWord},
    {"AtomicIDecrement", "I:pii", withOne<AtomicRMWInst::Sub>, isMachineWord},
    {"AtomicIAdd", "I:piiI", withOperand<AtomicRMWInst::Add>, isMachineWord},
    {"AtomicISub", "I:piiI", withOperand<AtomicRMWInst::Sub>, isMachineWord},
    {"AtomicSMin", "I:piiI", withOperand<AtomicRMWInst::Min>, isMachineWord},
    {"AtomicUMin", "I:piiI", withOperand<AtomicRMWInst::UMin>, isMachineWord},
    {"AtomicSMax", "I:piiI", withOperand<AtomicRMWInst::Max>, isMachineWord},
    {"AtomicUMax", "I:piiI", withOperand<AtomicRMWInst::UMax>, isMachineWord},
    {"AtomicAnd", "I:piiI", withOperand<AtomicRMWInst::And>, isMachineWord},
    {"AtomicOr", "I:piiI", withOperand<AtomicRMWInst::Or>, isMachineWord},
    {"AtomicXor", "I:piiI", withOperand<AtomicRMWInst::Xor>, isMachineWord},
    {"AtomicFAddEXT", "F:piiF", withOperand<AtomicRMWInst::FAdd>, isMachineWord},
    {"AtomicFMinEXT", "F:piiF", withOperand<AtomicRMWInst::FMin>, isMachineWord},
    {"AtomicFMaxEXT", "F:piiF", withOperand<AtomicRMWInst::FMax>, isMachineWord},
    {"AtomicFlagTestAndSet", "b:pii", testAndSet},
    {"AtomicFlagClear", "v:pii", [](Call &call) { return store(call, call.getInt32(0)); }},
};

} // namespace

std::span<const Builtin> atomicBuiltins() { return table; }

} // namespace weft::builtins
