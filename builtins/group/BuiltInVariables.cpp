#include "builtins/group/GroupCall.h"

using namespace llvm;

namespace weft::builtins {
namespace {

Value *asResult(GroupCall &call, Value *value) { return call.CreateZExtOrTrunc(value, call.type); }

/// `Beyond` is what OpenCL gives for a dimension above the third.
template <State Which, unsigned Beyond> Value *byDimension(GroupCall &call) {
  Value *result = call.getInt64(Beyond);
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    Value *chosen = call.CreateICmpEQ(call.index(0), call.getInt32(dimension));
    if (!isa<ConstantInt>(chosen))
      result = call.CreateSelect(chosen, call.state(Which, dimension), result);
    else if (cast<ConstantInt>(chosen)->isOne())
      result = call.state(Which, dimension);
  }
  return asResult(call, result);
}

template <State Which> Value *scalar(GroupCall &call) { return asResult(call, call.state(Which)); }

Value *globalLinearId(GroupCall &call) {
  Value *result = call.getInt64(0);
  for (const unsigned dimension : {2, 1, 0}) {
    Value *id = call.CreateSub(call.state(State::GlobalId, dimension), call.state(State::GlobalOffset, dimension));
    result = call.CreateAdd(call.CreateMul(result, call.state(State::GlobalSize, dimension)), id);
  }
  return asResult(call, result);
}

Value *inSubGroups(GroupCall &call, Value *items) {
  return asResult(call, call.CreateLShr(items, Log2_32(call.subGroupSize)));
}

template <State Size> Value *subGroupCount(GroupCall &call) {
  return inSubGroups(call, call.CreateAdd(call.volume(Size), call.getInt64(call.subGroupSize - 1)));
}

/// The lanes whose index, compared with the work-item's own, is below it, equal to it or above it.
template <bool Below, bool Equal, bool Above> Value *laneMask(GroupCall &call) {
  Value *equal = call.CreateShl(call.getInt32(1), call.lane());
  Value *below = call.CreateSub(equal, call.getInt32(1));
  Value *all = call.getInt32(maskTrailingOnes<uint32_t>(call.subGroupSize));
  Value *bits = Equal ? equal : call.getInt32(0);
  if (Below) bits = call.CreateOr(bits, below);
  if (Above) bits = call.CreateOr(bits, call.CreateXor(all, call.CreateOr(equal, below)));
  return call.toMask(bits);
}

constexpr GroupBuiltin table[] = {
    {"BuiltInGlobalInvocationId", "i:i", byDimension<State::GlobalId, 0>},
    {"BuiltInLocalInvocationId", "i:i", byDimension<State::LocalId, 0>},
    {"BuiltInWorkgroupId", "i:i", byDimension<State::GroupId, 0>},
    {"BuiltInGlobalOffset", "i:i", byDimension<State::GlobalOffset, 0>},
    {"BuiltInGlobalSize", "i:i", byDimension<State::GlobalSize, 1>},
    {"BuiltInWorkgroupSize", "i:i", byDimension<State::LocalSize, 1>},
    {"BuiltInEnqueuedWorkgroupSize", "i:i", byDimension<State::EnqueuedLocalSize, 1>},
    {"BuiltInNumWorkgroups", "i:i", byDimension<State::GroupCount, 1>},
    {"BuiltInWorkDim", "i:", scalar<State::Dimensions>},
    {"BuiltInLocalInvocationIndex", "i:", scalar<State::LinearId>},
    {"BuiltInGlobalLinearId", "i:", globalLinearId},
    {"BuiltInSubgroupSize", "i:", [](GroupCall &call) { return asResult(call, call.subGroupItems()); }},
    {"BuiltInSubgroupMaxSize", "i:", [](GroupCall &call) { return asResult(call, call.getInt32(call.subGroupSize)); }},
    {"BuiltInNumSubgroups", "i:", subGroupCount<State::LocalSize>},
    {"BuiltInNumEnqueuedSubgroups", "i:", subGroupCount<State::EnqueuedLocalSize>},
    {"BuiltInSubgroupId", "i:", [](GroupCall &call) { return inSubGroups(call, call.state(State::LinearId)); }},
    {"BuiltInSubgroupLocalInvocationId", "i:", [](GroupCall &call) { return asResult(call, call.lane()); }},
    {"BuiltInSubgroupEqMask", "q:", laneMask<false, true, false>},
    {"BuiltInSubgroupGeMask", "q:", laneMask<false, true, true>},
    {"BuiltInSubgroupGtMask", "q:", laneMask<false, false, true>},
    {"BuiltInSubgroupLeMask", "q:", laneMask<true, true, false>},
    {"BuiltInSubgroupLtMask", "q:", laneMask<true, false, false>},
};

} // namespace

std::span<const GroupBuiltin> builtInVariables() { return table; }

} // namespace weft::builtins
