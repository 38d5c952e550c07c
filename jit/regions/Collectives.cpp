#include "jit/regions/Collectives.h"

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::Combination;
using builtins::State;

/// Arrays are padded, so a whole run can always be read and written.
constexpr unsigned runLength = 16;

Value *runAddress(IRBuilderBase &builder, const GroupState &state, uint64_t array, Type *element, Value *first) {
  Value *start = builder.CreatePtrAdd(state.get(State::PrivateMemory),
                                      builder.CreateMul(state.get(State::SlotCount), builder.getInt64(array)));
  return builder.CreateGEP(element, start, first);
}

Value *loadRun(IRBuilderBase &builder, const GroupState &state, uint64_t array, Type *element, Value *first) {
  return builder.CreateAlignedLoad(FixedVectorType::get(element, runLength),
                                   runAddress(builder, state, array, element, first), Align(1));
}

/// Gives `step` each run, with identities for the work-items that take no part, and what it returned for the run
/// before.
Value *foldRuns(IRBuilderBase &builder, const GroupState &state, const Collective &collective,
                std::optional<uint64_t> positions, Value *current,
                function_ref<Value *(Value *first, Value *run, Value *carried)> step) {
  Constant *identity = builtins::identityOf(collective.how.operation, FixedVectorType::get(collective.type, runLength));
  AllocaInst *carried = createVariable(builder, identity->getType(), "carried");
  builder.CreateStore(identity, carried);
  Value *count = state.itemCount();
  emitLoop(builder, "run", builder.getInt64(0), count, runLength, [&](Value *first) {
    Value *run = loadRun(builder, state, collective.values, collective.type, first);
    if (const auto *known = dyn_cast<ConstantInt>(count); !known || known->getZExtValue() % runLength != 0) {
      Value *left = builder.CreateVectorSplat(
          runLength, builder.CreateTrunc(builder.CreateSub(count, first), builder.getInt32Ty()));
      run = builder.CreateSelect(builder.CreateICmpSLT(builder.CreateStepVector(left->getType()), left), run, identity);
    }
    if (positions) {
      Value *own = loadRun(builder, state, *positions, builder.getInt64Ty(), first);
      run =
          builder.CreateSelect(builder.CreateICmpEQ(own, builder.CreateVectorSplat(runLength, current)), run, identity);
    }
    builder.CreateStore(step(first, run, loadVariable(builder, carried)), carried);
  });
  return loadVariable(builder, carried);
}

Value *reduce(IRBuilderBase &builder, const GroupState &state, const Collective &collective,
              std::optional<uint64_t> positions, Value *current) {
  Value *partial = foldRuns(builder, state, collective, positions, current, [&](Value *, Value *run, Value *carried) {
    return builtins::combine(builder, collective.how.operation, carried, run);
  });
  return builder.CreateExtractElement(builtins::combineLanes(builder, collective.how, partial), uint64_t(0));
}

} // namespace

void emitCollective(IRBuilderBase &builder, const GroupState &state, const Collective &collective,
                    std::optional<uint64_t> positions, Value *current) {
  const Combination how = collective.how;
  if (how.mode == Combination::Mode::Reduce) {
    Value *result = reduce(builder, state, collective, positions, current);
    builder.CreateStore(result, runAddress(builder, state, collective.result, collective.type, builder.getInt64(0)));
    return;
  }
  foldRuns(builder, state, collective, positions, current, [&](Value *first, Value *run, Value *before) {
    Value *within = builtins::combineLanes(builder, {how.operation, Combination::Mode::InclusiveScan}, run);
    Value *inclusive = builtins::combine(builder, how.operation, before, within);
    Value *result = how.mode == Combination::Mode::InclusiveScan
                        ? inclusive
                        : builtins::shiftLanesUp(builder, inclusive, 1, before);
    builder.CreateAlignedStore(result, runAddress(builder, state, collective.values, collective.type, first), Align(1));
    return builder.CreateVectorSplat(runLength, builder.CreateExtractElement(inclusive, runLength - 1));
  });
}

Value *emitEarliestPosition(IRBuilderBase &builder, const GroupState &state, uint64_t positions) {
  return reduce(builder, state, {{Combination::Operation::UnsignedMin}, builder.getInt64Ty(), positions}, std::nullopt,
                nullptr);
}

} // namespace weft::jit
