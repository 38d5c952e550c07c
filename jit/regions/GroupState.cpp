#include "jit/regions/GroupState.h"

#include "jit/Code.h"
#include "jit/kernel/Specialize.h"

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::State;

enum EntryParameter { ArgumentBlock, Launch, ScratchMemory, FirstGroup, EndGroup };

} // namespace

GroupState::GroupState(IRBuilderBase &builder, const Function &kernel, const abi::KernelInfo &info,
                       const Variant &variant, const Scratch &scratch, unsigned slots)
    : builder(builder), function(*builder.GetInsertBlock()->getParent()), variant(variant), slots(slots) {
  readSizes();
  layOutScratch(scratch);
  readArguments(kernel, info, scratch);
}

void GroupState::set(State state, unsigned dimension, Value *value) {
  const std::optional<uint64_t> known = knownValueOf({state, dimension}, variant);
  states[{state, dimension}] = known ? builder.getInt64(*known) : value;
}

Value *GroupState::readLaunch(size_t offset, Type *type) const {
  return builder.CreateLoad(type, builder.CreatePtrAdd(function.getArg(Launch), builder.getInt64(offset)));
}

void GroupState::readSizes() {
  constexpr std::array fields = {std::pair(State::GlobalSize, offsetof(abi::Launch, globalSize)),
                                 std::pair(State::GlobalOffset, offsetof(abi::Launch, globalOffset)),
                                 std::pair(State::EnqueuedLocalSize, offsetof(abi::Launch, localSize)),
                                 std::pair(State::GroupCount, offsetof(abi::Launch, groupCount))};
  for (const auto &[state, offset] : fields)
    for (unsigned dimension = 0; dimension < 3; ++dimension)
      set(state, dimension, readLaunch(offset + dimension * sizeof(uint64_t), builder.getInt64Ty()));
  set(State::Dimensions, 0, readLaunch(offsetof(abi::Launch, dimensions), builder.getInt64Ty()));
  set(State::Fault, 0, readLaunch(offsetof(abi::Launch, fault), builder.getPtrTy()));
  set(State::Host, 0, readLaunch(offsetof(abi::Launch, host), builder.getPtrTy()));
}

void GroupState::layOutScratch(const Scratch &scratch) {
  Value *count = builder.getInt64(slots);
  if (slots == 0) {
    count = builder.CreateMul(get(State::EnqueuedLocalSize, 0), get(State::EnqueuedLocalSize, 1));
    count = builder.CreateMul(count, get(State::EnqueuedLocalSize, 2));
    count = builder.CreateAnd(builder.CreateAdd(count, builder.getInt64(ScratchLayout::itemPadding - 1)),
                              -ScratchLayout::itemPadding);
  }
  // A masked access to a page that was never touched is very slow, even with no lane active.
  builder.CreateStore(builder.getInt8(0), spare());
  set(State::SlotCount, 0, count);
  set(State::LocalMemory, 0, builder.CreatePtrAdd(spare(), builder.getInt64(Scratch::margin)));
  Value *localBytes = builder.CreateAdd(readLaunch(offsetof(abi::Launch, localArgumentBytes), builder.getInt64Ty()),
                                        builder.getInt64(scratch.localVariableBytes));
  set(State::PrivateMemory, 0, builder.CreatePtrAdd(get(State::LocalMemory), localBytes));
  set(State::PrivateMemoryEnd, 0,
      builder.CreatePtrAdd(get(State::PrivateMemory),
                           builder.CreateMul(count, builder.getInt64(scratch.bytesPerSlot))));
}

void GroupState::readArguments(const Function &kernel, const abi::KernelInfo &info, const Scratch &scratch) {
  for (const auto [argument, parameter] : zip(kernel.args(), info.parameters)) {
    Type *type = argument.getType();
    Value *address = builder.CreatePtrAdd(function.getArg(ArgumentBlock), builder.getInt64(parameter.offset));
    if (parameter.kind == abi::Parameter::Kind::Local) {
      Value *offset = builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), address),
                                        builder.getInt64(scratch.localVariableBytes));
      arguments.push_back(builder.CreatePtrAdd(get(State::LocalMemory), offset));
    } else if (parameter.kind == abi::Parameter::Kind::Value && type->isPointerTy()) {
      arguments.push_back(address);
    } else {
      arguments.push_back(builder.CreateAlignedLoad(type, address, Align(1), argument.getName()));
    }
  }
}

void GroupState::forEachGroup(function_ref<void()> body) {
  // The ids are counted up, since a division for each group would show in small groups.
  std::array<AllocaInst *, 3> ids{};
  Value *rest = function.getArg(FirstGroup);
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    ids[dimension] = createVariable(builder, builder.getInt64Ty(), "group.id");
    builder.CreateStore(dimension < 2 ? builder.CreateURem(rest, get(State::GroupCount, dimension)) : rest,
                        ids[dimension]);
    if (dimension < 2) rest = builder.CreateUDiv(rest, get(State::GroupCount, dimension));
  }

  emitLoop(builder, "group", function.getArg(FirstGroup), function.getArg(EndGroup), 1, [&](Value *) {
    Value *carry = builder.getInt64(1);
    for (unsigned dimension = 0; dimension < 3; ++dimension) {
      set(State::GroupId, dimension, loadVariable(builder, ids[dimension]));
      Value *size = get(State::EnqueuedLocalSize, dimension);
      Value *before = builder.CreateMul(get(State::GroupId, dimension), size);
      set(State::GroupStart, dimension, builder.CreateAdd(before, get(State::GlobalOffset, dimension)));
      Value *left = builder.CreateSub(get(State::GlobalSize, dimension), before);
      set(State::LocalSize, dimension,
          variant.uniformGroups ? size : builder.CreateBinaryIntrinsic(Intrinsic::umin, size, left));

      Value *next = builder.CreateAdd(get(State::GroupId, dimension), carry);
      Value *wraps = builder.CreateICmpEQ(next, get(State::GroupCount, dimension));
      builder.CreateStore(builder.CreateSelect(wraps, builder.getInt64(0), next), ids[dimension]);
      carry = builder.CreateZExt(wraps, builder.getInt64Ty());
    }
    body();
  });
}

void GroupState::setItem(const std::array<Value *, 3> &id, bool linear) {
  Value *linearId = builder.getInt64(0);
  for (const unsigned dimension : {2, 1, 0}) {
    linearId = builder.CreateAdd(builder.CreateMul(linearId, get(State::LocalSize, dimension)), id[dimension]);
    if (linear) continue;
    set(State::LocalId, dimension, id[dimension]);
    set(State::GlobalId, dimension, builder.CreateAdd(get(State::GroupStart, dimension), id[dimension]));
  }
  set(State::LinearId, 0, linearId);
  set(State::Slot, 0, slots == 0 ? linearId : builder.getInt64(0));
}

Value *GroupState::resolve(Value *value) const {
  if (const auto *argument = dyn_cast<Argument>(value)) return arguments[argument->getArgNo()];
  return states.at(*builtins::asStateRead(value));
}

Value *GroupState::itemCount() const {
  return builder.CreateMul(builder.CreateMul(get(State::LocalSize, 0), get(State::LocalSize, 1)),
                           get(State::LocalSize, 2));
}

Value *GroupState::spare() const { return function.getArg(ScratchMemory); }

} // namespace weft::jit
