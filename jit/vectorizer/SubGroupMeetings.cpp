#include "jit/vectorizer/SubGroupMeetings.h"

#include "builtins/group/Primitives.h"
#include "jit/backend/Permute.h"

using namespace llvm;

namespace weft::jit {
namespace {

Value *emitBallot(CallInst &call, TileValues &values, Value *active) {
  IRBuilderBase &builder = values.builder;
  Value *votes = values.vector(call.getArgOperand(0), {});
  return builder.CreateZExt(laneBits(builder, active ? builder.CreateLogicalAnd(active, votes) : votes),
                            call.getType());
}

Value *emitShuffle(CallInst &call, TileValues &values, abi::CpuLevel cpu) {
  IRBuilderBase &builder = values.builder;
  Value *source = call.getArgOperand(1);
  Value *offered = builder.CreateFreeze(values.vector(call.getArgOperand(0), {}));
  if (values.shapes[source].isUniform()) return builder.CreateExtractElement(offered, values.scalar(source, 0));

  return permute(builder, offered, builder.CreateFreeze(values.vector(source, {})), cpu);
}

Value *emitCombination(CallInst &call, TileValues &values, Value *active) {
  IRBuilderBase &builder = values.builder;
  const builtins::Combination how = builtins::combinationOf(&call);
  Value *operands = values.vector(call.getArgOperand(0), {});
  if (active)
    operands = builder.CreateSelect(active, operands, builtins::identityOf(how.operation, operands->getType()));
  Value *result = builtins::combineLanes(builder, how, operands);
  return values.shapes[&call].isUniform() ? builder.CreateExtractElement(result, uint64_t(0)) : result;
}

} // namespace

void emitSubGroupMeeting(CallInst &call, TileValues &values, const Mask &mask, abi::CpuLevel cpu) {
  switch (*builtins::asMeeting(&call)) {
  case builtins::Meeting::Ballot: return values.define(&call, {}, emitBallot(call, values, mask[{}]));
  case builtins::Meeting::Shuffle: return values.define(&call, {}, emitShuffle(call, values, cpu));
  default: return values.define(&call, {}, emitCombination(call, values, mask[{}]));
  }
}

} // namespace weft::jit
