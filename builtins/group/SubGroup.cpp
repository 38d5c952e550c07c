#include "builtins/group/GroupCall.h"

using namespace llvm;

namespace weft::builtins {
namespace {

Value *lowestBit(GroupCall &call, Value *bits) {
  return call.CreateBinaryIntrinsic(Intrinsic::cttz, bits, call.getFalse());
}
Value *firstActiveLane(GroupCall &call) { return lowestBit(call, call.ballot(call.getTrue())); }

/// The bits of a mask operand that stand for work-items of a full sub-group. OpenCL counts them in a partial one too.
Value *maskBits(GroupCall &call, unsigned operand) {
  return call.CreateAnd(call.CreateExtractElement(call[operand], uint64_t(0)),
                        maskTrailingOnes<uint32_t>(call.subGroupSize));
}

Value *maskBit(GroupCall &call, Value *index) {
  Value *word = call.CreateExtractElement(call[1], call.CreateAnd(call.CreateLShr(index, 5), 3));
  return call.CreateTrunc(call.CreateLShr(word, call.CreateAnd(index, 31)), call.getInt1Ty());
}

Value *allEqual(GroupCall &call) {
  Value *first = call.shuffle(call[1], firstActiveLane(call));
  Value *differs =
      call.CreateCmp(first->getType()->isFPOrFPVectorTy() ? CmpInst::FCMP_UNE : CmpInst::ICMP_NE, call[1], first);
  return call.CreateIsNull(call.ballot(call.CreateOr(call.components(differs))));
}

/// (scope, group operation, mask)
Value *countBits(GroupCall &call) {
  const auto isMode = [&](Combination::Mode mode) {
    return call.CreateICmpEQ(call[1], call.getInt32(static_cast<unsigned>(mode)));
  };
  Value *own = call.CreateShl(call.getInt32(1), call.lane());
  Value *below = call.CreateSub(own, call.getInt32(1));
  Value *scanned = call.CreateSelect(isMode(Combination::Mode::InclusiveScan), call.CreateOr(own, below), below);
  Value *counted = call.CreateSelect(isMode(Combination::Mode::Reduce), call.getInt32(~0U), scanned);
  return call.CreateZExtOrTrunc(call.CreateUnaryIntrinsic(Intrinsic::ctpop, call.CreateAnd(maskBits(call, 2), counted)),
                                call.type);
}

Value *highestBit(GroupCall &call) {
  Value *zeros = call.CreateBinaryIntrinsic(Intrinsic::ctlz, maskBits(call, 1), call.getFalse());
  return call.CreateZExtOrTrunc(call.CreateSub(call.getInt32(31), zeros), call.type);
}

/// The value is at `Operand`, and what to combine with the lane's index follows it.
template <Instruction::BinaryOps Opcode, unsigned Operand> Value *shuffleRelative(GroupCall &call) {
  return call.shuffle(call[Operand], call.CreateBinOp(Opcode, call.lane(), call.index(Operand + 1)));
}

/// (scope, value, distance, optional cluster size)
Value *rotate(GroupCall &call) {
  const bool clustered = call.operands.size() > 3 && call[3]->getType()->isIntegerTy();
  Value *within = call.CreateSub(clustered ? call.index(3) : call.getInt32(call.subGroupSize), call.getInt32(1));
  Value *moved = call.CreateAnd(call.CreateAdd(call.lane(), call.index(2)), within);
  return call.shuffle(call[1], call.CreateOr(moved, call.CreateAnd(call.lane(), call.CreateNot(within))));
}

/// Intel's shuffles see (low, high) as one sequence of twice the sub-group's size.
template <bool Up> Value *shuffleAcrossPair(GroupCall &call) {
  Value *size = call.getInt32(call.subGroupSize);
  Value *position = Up ? call.CreateSub(call.CreateAdd(call.lane(), size), call.index(2))
                       : call.CreateAdd(call.lane(), call.index(2));
  Value *low = call.shuffle(call[0], position);
  Value *high = call.shuffle(call[1], position);
  return call.CreateSelect(call.CreateICmpULT(position, size), low, high);
}

/// In a block, each component is a row with one element for each lane.
Value *blockElement(GroupCall &call, Type *element, unsigned component) {
  Value *index = call.CreateAdd(call.lane(), call.getInt32(component * call.subGroupSize));
  return call.CreateGEP(element, call[0], call.CreateZExt(index, call.getInt64Ty()));
}

Value *readBlock(GroupCall &call) {
  Type *element = call.type->getScalarType();
  Call::Values parts;
  for (unsigned component = 0; component < componentCount(call.type); ++component)
    parts.push_back(call.load(element, blockElement(call, element, component)));
  return call.compose(parts);
}

Value *writeBlock(GroupCall &call) {
  for (const auto [component, part] : enumerate(call.components(call[1])))
    call.store(part, blockElement(call, part->getType(), component));
  return nullptr;
}

constexpr GroupBuiltin table[] = {
    {"GroupNonUniformElect", "b:i",
     [](GroupCall &call) { return call.CreateICmpEQ(call.lane(), firstActiveLane(call)); }},
    {"GroupNonUniformAllEqual", "b:iT", allEqual},
    {"GroupNonUniformBroadcastFirst", "T:iT",
     [](GroupCall &call) { return call.shuffle(call[1], firstActiveLane(call)); }},
    {"GroupNonUniformBallot", "q:ib", [](GroupCall &call) { return call.toMask(call.ballot(call[1])); }},
    {"GroupNonUniformInverseBallot", "b:iq", [](GroupCall &call) { return maskBit(call, call.lane()); }},
    {"GroupNonUniformBallotBitExtract", "b:iqi", [](GroupCall &call) { return maskBit(call, call.index(2)); }},
    {"GroupNonUniformBallotBitCount", "i:ikq", countBits},
    {"GroupNonUniformBallotFindLSB", "i:iq",
     [](GroupCall &call) { return call.CreateZExtOrTrunc(lowestBit(call, maskBits(call, 1)), call.type); }},
    {"GroupNonUniformBallotFindMSB", "i:iq", highestBit},
    {"GroupNonUniformShuffle", "T:iTi", [](GroupCall &call) { return call.shuffle(call[1], call.index(2)); }},
    {"GroupNonUniformShuffleXor", "T:iTi", shuffleRelative<Instruction::Xor, 1>},
    {"GroupNonUniformShuffleUp", "T:iTi", shuffleRelative<Instruction::Sub, 1>},
    {"GroupNonUniformShuffleDown", "T:iTi", shuffleRelative<Instruction::Add, 1>},
    {"GroupNonUniformRotateKHR", "T:iTi*", rotate},
    {"SubgroupShuffleINTEL", "T:Ti", [](GroupCall &call) { return call.shuffle(call[0], call.index(1)); }},
    {"SubgroupShuffleXorINTEL", "T:Ti", shuffleRelative<Instruction::Xor, 0>},
    {"SubgroupShuffleUpINTEL", "T:TTi", shuffleAcrossPair<true>},
    {"SubgroupShuffleDownINTEL", "T:TTi", shuffleAcrossPair<false>},
    {"SubgroupBlockReadINTEL", "A:p", readBlock},
    {"SubgroupBlockWriteINTEL", "v:pA", writeBlock},
};

} // namespace

std::span<const GroupBuiltin> subGroupBuiltins() { return table; }

} // namespace weft::builtins
