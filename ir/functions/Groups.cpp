// What a work-item knows of its place and its memory, and what it does together with its work-group or sub-group.

#include "ir/functions/Call.h"

#include "abi/MemoryModel.h"
#include "ir/KernelIr.h"

using namespace llvm;

namespace weft::ir {
namespace {

/// SPIR-V's values.
enum GroupOperation : uint32_t { Reduce, InclusiveScan, ExclusiveScan, ClusteredReduce };

Value *variable(Call &call) {
  CallInst *value = call.builtin("BuiltIn" + call.stem(), call.type, call.arguments);
  markPure(*value->getCalledFunction());
  return value;
}

template <abi::StorageClass Storage> Value *castFromGeneric(Call &call) {
  return call.builtin("GenericCastToPtrExplicit", call.type, {call[0], call.getInt32(Storage)});
}

/// The scope goes before the operands, and the function's name tells it.
Value *inScope(Call &call, const Twine &stem, Type *result, Call::Values operands) {
  operands.insert(operands.begin(),
                  call.getInt32(call.callee.name.contains("sub_group") ? abi::SubGroupScope : abi::WorkGroupScope));
  return call.convergentBuiltin(stem, result, operands);
}

Value *collective(Call &call) { return inScope(call, call.stem(), call.type, call.arguments); }

/// The builtin's result is a bool.
Value *test(Call &call) { return call.truth(inScope(call, call.stem(), call.getInt1Ty(), call.arguments)); }

/// Its operand is one too.
Value *vote(Call &call) {
  return call.truth(inScope(call, call.stem(), call.getInt1Ty(), {call.CreateIsNotNull(call.word(0))}));
}

Value *ballot(Call &call) { return inScope(call, call.stem(), call.type, {call.CreateIsNotNull(call.word(0))}); }

template <GroupOperation Operation> Value *countBallot(Call &call) {
  return inScope(call, "GroupNonUniformBallotBitCount", call.type, {call.getInt32(Operation), call[0]});
}

/// (value, one to three local ids)
Value *broadcast(Call &call) {
  if (call.arguments.size() <= 2) return collective(call);
  Value *id = PoisonValue::get(FixedVectorType::get(call.getInt64Ty(), call.arguments.size() - 1));
  for (size_t index = 1; index < call.arguments.size(); ++index)
    id = call.CreateInsertElement(id, call.argument(index, call.getInt64Ty()), index - 1);
  return inScope(call, call.stem(), call.type, {call[0], id});
}

constexpr std::pair<StringLiteral, Stems> combinations[] = {
    {"add", {"IAdd", "IAdd", "FAdd"}}, {"mul", {"IMul", "IMul", "FMul"}}, {"min", {"SMin", "UMin", "FMin"}},
    {"max", {"SMax", "UMax", "FMax"}}, {"and", {"BitwiseAnd"}},           {"or", {"BitwiseOr"}},
    {"xor", {"BitwiseXor"}},           {"logical_and", {"LogicalAnd"}},   {"logical_or", {"LogicalOr"}},
    {"logical_xor", {"LogicalXor"}},
};

/// (value, [cluster size]). The name ends in one of the combinations.
template <GroupOperation Operation> Value *combine(Call &call) {
  const auto *found = find_if(combinations, [&](const auto &each) { return each.first == call.ending; });
  call.require(found != std::end(combinations));
  const bool isLogical = call.ending.starts_with("logical");
  Call::Values operands{call.getInt32(Operation), isLogical ? call.CreateIsNotNull(call.word(0)) : call[0]};
  if (Operation == ClusteredReduce) operands.push_back(call[1]);
  Value *result = inScope(call, call.stem() + call.stem(found->second), operands[1]->getType(), operands);
  return isLogical ? call.truth(result) : result;
}

/// Intel's instructions take no scope.
Value *inSubGroup(Call &call) { return call.convergentBuiltin(call.stem(), call.type, call.arguments); }

/// (pointer, [data]) or (image, coordinate, [data])
Value *block(Call &call) {
  const char *prefix = call[0]->getType()->isPointerTy() ? "Subgroup" : "SubgroupImage";
  return call.convergentBuiltin(prefix + call.stem(), call.type, call.arguments);
}

/// (destination, source, count, [stride], event)
Value *copy(Call &call) {
  const MangledType &destination = call.callee.parameters[0];
  Value *stride = call.arguments.size() > 4 ? call[3] : call.getInt64(1);
  const bool toLocal = destination.addressSpace == workgroupAddressSpace;
  return inScope(call, "GroupAsyncCopy", call.type,
                 {call[0], call[1], call[2], stride, call.arguments.back(), call.getInt64(destination.bytes),
                  call.getInt32(toLocal ? abi::LocalStorage : abi::GlobalStorage)});
}

constexpr Rule rules[] = {
    {"get_work_dim", variable, {"WorkDim"}},
    {"get_global_id", variable, {"GlobalInvocationId"}},
    {"get_global_size", variable, {"GlobalSize"}},
    {"get_global_offset", variable, {"GlobalOffset"}},
    {"get_global_linear_id", variable, {"GlobalLinearId"}},
    {"get_local_id", variable, {"LocalInvocationId"}},
    {"get_local_size", variable, {"WorkgroupSize"}},
    {"get_local_linear_id", variable, {"LocalInvocationIndex"}},
    {"get_enqueued_local_size", variable, {"EnqueuedWorkgroupSize"}},
    {"get_group_id", variable, {"WorkgroupId"}},
    {"get_num_groups", variable, {"NumWorkgroups"}},
    {"get_sub_group_id", variable, {"SubgroupId"}},
    {"get_sub_group_local_id", variable, {"SubgroupLocalInvocationId"}},
    {"get_sub_group_size", variable, {"SubgroupSize"}},
    {"get_max_sub_group_size", variable, {"SubgroupMaxSize"}},
    {"get_num_sub_groups", variable, {"NumSubgroups"}},
    {"get_enqueued_num_sub_groups", variable, {"NumEnqueuedSubgroups"}},
    {"get_sub_group_eq_mask", variable, {"SubgroupEqMask"}},
    {"get_sub_group_ge_mask", variable, {"SubgroupGeMask"}},
    {"get_sub_group_gt_mask", variable, {"SubgroupGtMask"}},
    {"get_sub_group_le_mask", variable, {"SubgroupLeMask"}},
    {"get_sub_group_lt_mask", variable, {"SubgroupLtMask"}},

    {"__to_global", castFromGeneric<abi::GlobalStorage>},
    {"__to_local", castFromGeneric<abi::LocalStorage>},
    {"__to_private", castFromGeneric<abi::PrivateStorage>},
    {"async_work_group_copy", copy},
    {"async_work_group_strided_copy", copy},
    {"wait_group_events", collective, {"GroupWaitEvents"}},

    {"work_group_all", vote, {"GroupAll"}},
    {"work_group_any", vote, {"GroupAny"}},
    {"work_group_broadcast", broadcast, {"GroupBroadcast"}},
    {"work_group_reduce_*", combine<Reduce>, {"Group"}},
    {"work_group_scan_inclusive_*", combine<InclusiveScan>, {"Group"}},
    {"work_group_scan_exclusive_*", combine<ExclusiveScan>, {"Group"}},

    {"sub_group_all", vote, {"GroupAll"}},
    {"sub_group_any", vote, {"GroupAny"}},
    {"sub_group_broadcast", collective, {"GroupBroadcast"}},
    {"sub_group_reduce_*", combine<Reduce>, {"Group"}},
    {"sub_group_scan_inclusive_*", combine<InclusiveScan>, {"Group"}},
    {"sub_group_scan_exclusive_*", combine<ExclusiveScan>, {"Group"}},
    {"sub_group_non_uniform_reduce_*", combine<Reduce>, {"GroupNonUniform"}},
    {"sub_group_non_uniform_scan_inclusive_*", combine<InclusiveScan>, {"GroupNonUniform"}},
    {"sub_group_non_uniform_scan_exclusive_*", combine<ExclusiveScan>, {"GroupNonUniform"}},
    {"sub_group_clustered_reduce_*", combine<ClusteredReduce>, {"GroupNonUniform"}},
    {"sub_group_elect", test, {"GroupNonUniformElect"}},
    {"sub_group_non_uniform_all", vote, {"GroupNonUniformAll"}},
    {"sub_group_non_uniform_any", vote, {"GroupNonUniformAny"}},
    {"sub_group_non_uniform_all_equal", test, {"GroupNonUniformAllEqual"}},
    {"sub_group_non_uniform_broadcast", collective, {"GroupNonUniformBroadcast"}},
    {"sub_group_broadcast_first", collective, {"GroupNonUniformBroadcastFirst"}},
    {"sub_group_ballot", ballot, {"GroupNonUniformBallot"}},
    {"sub_group_inverse_ballot", test, {"GroupNonUniformInverseBallot"}},
    {"sub_group_ballot_bit_extract", test, {"GroupNonUniformBallotBitExtract"}},
    {"sub_group_ballot_bit_count", countBallot<Reduce>},
    {"sub_group_ballot_inclusive_scan", countBallot<InclusiveScan>},
    {"sub_group_ballot_exclusive_scan", countBallot<ExclusiveScan>},
    {"sub_group_ballot_find_lsb", collective, {"GroupNonUniformBallotFindLSB"}},
    {"sub_group_ballot_find_msb", collective, {"GroupNonUniformBallotFindMSB"}},
    {"sub_group_shuffle", collective, {"GroupNonUniformShuffle"}},
    {"sub_group_shuffle_xor", collective, {"GroupNonUniformShuffleXor"}},
    {"sub_group_shuffle_up", collective, {"GroupNonUniformShuffleUp"}},
    {"sub_group_shuffle_down", collective, {"GroupNonUniformShuffleDown"}},
    {"sub_group_rotate", collective, {"GroupNonUniformRotateKHR"}},
    {"sub_group_clustered_rotate", collective, {"GroupNonUniformRotateKHR"}},

    {"intel_sub_group_broadcast", collective, {"GroupBroadcast"}},
    {"intel_sub_group_reduce_*", combine<Reduce>, {"Group"}},
    {"intel_sub_group_scan_inclusive_*", combine<InclusiveScan>, {"Group"}},
    {"intel_sub_group_scan_exclusive_*", combine<ExclusiveScan>, {"Group"}},
    {"intel_sub_group_shuffle", inSubGroup, {"SubgroupShuffleINTEL"}},
    {"intel_sub_group_shuffle_xor", inSubGroup, {"SubgroupShuffleXorINTEL"}},
    {"intel_sub_group_shuffle_up", inSubGroup, {"SubgroupShuffleUpINTEL"}},
    {"intel_sub_group_shuffle_down", inSubGroup, {"SubgroupShuffleDownINTEL"}},
    {"intel_sub_group_block_read*", block, {"BlockReadINTEL"}},
    {"intel_sub_group_block_write*", block, {"BlockWriteINTEL"}},
};

} // namespace

std::span<const Rule> groupRules() { return rules; }

} // namespace weft::ir
