#include "jit/kernel/Specialize.h"

#include "abi/Image.h"
#include "jit/analysis/Addresses.h"
#include "jit/kernel/GridLoops.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::readState;
using builtins::State;
using builtins::StateRead;

ConstantRange between(uint64_t lowest, uint64_t highest) {
  return ConstantRange::getNonEmpty(APInt(64, lowest), APInt(64, highest + 1));
}

ConstantRange exactlyOr(const std::optional<abi::Size3> &known, unsigned dimension, const ConstantRange &otherwise) {
  return known ? ConstantRange(APInt(64, (*known)[dimension])) : otherwise;
}

Value *localIdFromLinear(IRBuilder<> &builder, unsigned dimension) {
  const auto narrow = [&](State state, unsigned index) {
    return builder.CreateTrunc(readState(builder, state, index), builder.getInt32Ty());
  };
  Value *id = narrow(State::LinearId, 0);
  for (unsigned lower = 0; lower < dimension; ++lower) id = builder.CreateUDiv(id, narrow(State::LocalSize, lower));
  if (dimension < 2) id = builder.CreateURem(id, narrow(State::LocalSize, dimension));
  return builder.CreateZExt(id, builder.getInt64Ty());
}

/// Null if the state is one that the chosen numbering keeps.
Value *renumber(IRBuilder<> &builder, StateRead read, bool linear) {
  if (linear && read.state == State::LocalId) return localIdFromLinear(builder, read.dimension);
  if (linear && read.state == State::GlobalId) {
    Value *local = localIdFromLinear(builder, read.dimension);
    return builder.CreateAdd(readState(builder, State::GroupStart, read.dimension), local);
  }
  if (linear || read.state != State::LinearId) return nullptr;
  Value *id = readState(builder, State::LocalId, 2);
  for (const unsigned dimension : {1, 0}) {
    id = builder.CreateMul(id, readState(builder, State::LocalSize, dimension));
    id = builder.CreateAdd(id, readState(builder, State::LocalId, dimension));
  }
  return id;
}

void replaceStates(Function &kernel, function_ref<Value *(CallInst &, StateRead)> replacementFor) {
  for (Instruction &instruction : make_early_inc_range(instructions(kernel))) {
    const std::optional<StateRead> read = builtins::asStateRead(&instruction);
    Value *replacement =
        read && instruction.getType()->isIntegerTy() ? replacementFor(cast<CallInst>(instruction), *read) : nullptr;
    if (!replacement) continue;
    instruction.replaceAllUsesWith(replacement);
    instruction.eraseFromParent();
  }
}

/// The field of an image's descriptor that has this offset and type, if the format settles it.
Constant *knownField(abi::ImageFormat format, int64_t offset, Type *type) {
  const std::map<int64_t, uint64_t> known = {
      {offsetof(abi::Image, pitch), abi::texelBytes(format)},
      {offsetof(abi::Image, format) + offsetof(abi::ImageFormat, order), static_cast<uint32_t>(format.order)},
      {offsetof(abi::Image, format) + offsetof(abi::ImageFormat, type), static_cast<uint32_t>(format.type)}};
  const bool isKnown = known.contains(offset) && type->isIntegerTy(offset == offsetof(abi::Image, pitch) ? 64 : 32);
  return isKnown ? ConstantInt::get(type, known.at(offset)) : nullptr;
}

/// The rest of the descriptor is read at the start, so that a tile can test its bounds before it runs.
void specializeImage(Argument &descriptor, abi::ImageFormat format) {
  SmallVector<LoadInst *> loads;
  allUsesThroughIndexing(descriptor, [&](Use &use) {
    if (auto *load = dyn_cast<LoadInst>(use.getUser())) loads.push_back(load);
    return true;
  });
  IRBuilder<> builder(&descriptor.getParent()->getEntryBlock().front());
  for (LoadInst *load : loads) {
    int64_t offset = 0;
    if (GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, load->getDataLayout()) != &descriptor)
      continue;
    Value *field = knownField(format, offset, load->getType());
    if (!field)
      field = builder.CreateAlignedLoad(
          load->getType(), builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), &descriptor, offset), Align(1));
    load->replaceAllUsesWith(field);
  }
}

} // namespace

ConstantRange rangeOf(StateRead read, const Variant &variant) {
  const unsigned dimension = read.dimension;
  const uint64_t limit = variant.smallRange ? Variant::smallRangeLimit : UINT64_MAX;
  const auto of = [&](State state) { return rangeOf({state, dimension}, variant); };
  const auto highest = [&](State state) { return of(state).getUnsignedMax().getZExtValue(); };
  const auto lowest = [&](State state) { return of(state).getUnsignedMin().getZExtValue(); };
  const uint64_t items = variant.localSize ? abi::volume(*variant.localSize) : abi::maxGroupSize;
  switch (read.state) {
  case State::GlobalSize: return exactlyOr(variant.globalSize, dimension, between(1, limit));
  case State::GlobalOffset: return exactlyOr(variant.globalOffset, dimension, between(0, limit));
  case State::EnqueuedLocalSize:
    // A kernel that can't see its groups is cut into boxes of any size.
    return exactlyOr(variant.localSize, dimension, between(1, limit));
  case State::LocalSize: {
    const bool divides =
        variant.globalSize && variant.localSize && highest(State::GlobalSize) % highest(State::EnqueuedLocalSize) == 0;
    return between(variant.uniformGroups || divides ? lowest(State::EnqueuedLocalSize) : 1,
                   std::min(highest(State::EnqueuedLocalSize), highest(State::GlobalSize)));
  }
  case State::GroupCount:
    return between(divideCeil(lowest(State::GlobalSize), highest(State::EnqueuedLocalSize)),
                   divideCeil(highest(State::GlobalSize), lowest(State::EnqueuedLocalSize)));
  case State::LocalId: return between(0, std::min(highest(State::LocalSize), items) - 1);
  case State::GroupId: return between(0, highest(State::GroupCount) - 1);
  case State::GlobalId:
  case State::GroupStart:
    return between(lowest(State::GlobalOffset),
                   std::min(limit - 1, SaturatingAdd(highest(State::GlobalOffset), highest(State::GlobalSize) - 1)));
  case State::LinearId: return between(0, items - 1);
  case State::Dimensions: return between(1, 3);
  default: return ConstantRange::getFull(64);
  }
}

std::optional<uint64_t> knownValueOf(StateRead read, const Variant &variant) {
  const ConstantRange range = rangeOf(read, variant);
  return range.isSingleElement() ? std::optional(range.getSingleElement()->getZExtValue()) : std::nullopt;
}

void specialize(Function &kernel, const Variant &variant, bool linear) {
  if (variant.coversGridBounds) limitGridLoops(kernel);
  for (const auto &[index, bits] : variant.values) {
    if (index >= kernel.arg_size()) continue; // Code for another CPU may read fewer members.
    Argument *argument = kernel.getArg(index);
    Type *type = argument->getType();
    if (type->isPointerTy()) specializeImage(*argument, std::bit_cast<abi::ImageFormat>(bits));
    if (!type->isIntegerTy() && !type->isFloatingPointTy()) continue;
    Constant *integer = ConstantInt::get(kernel.getContext(), APInt(64, bits).zextOrTrunc(type->getScalarSizeInBits()));
    argument->replaceAllUsesWith(ConstantExpr::getBitCast(integer, type));
  }

  const auto constantFor = [&](CallInst &call, StateRead read) -> Value * {
    if (const std::optional<uint64_t> known = knownValueOf(read, variant))
      return ConstantInt::get(call.getType(), *known);
    if (const ConstantRange range = rangeOf(read, variant); !range.isFullSet()) call.addRangeRetAttr(range);
    return nullptr;
  };
  replaceStates(kernel, constantFor);
  replaceStates(kernel, [&](CallInst &call, StateRead read) {
    IRBuilder<> builder(&call);
    return renumber(builder, read, linear);
  });
  replaceStates(kernel, constantFor);
}

} // namespace weft::jit
