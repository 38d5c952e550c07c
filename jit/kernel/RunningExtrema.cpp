#include "jit/kernel/RunningExtrema.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool isExtremum(const Value &value) {
  const auto *call = dyn_cast<IntrinsicInst>(&value);
  return call && is_contained({Intrinsic::minnum, Intrinsic::maxnum}, call->getIntrinsicID());
}

/// Takes all phis, choices and extrema for numbers, and strikes out each that an operand proves wrong.
class Numbers {
public:
  explicit Numbers(Function &kernel) : layout(kernel.getDataLayout()) {
    SmallVector<const Instruction *> work;
    for (const Instruction &instruction : instructions(kernel))
      if (instruction.getType()->isFloatingPointTy() &&
          (isa<PHINode, SelectInst>(instruction) || isExtremum(instruction)))
        isNumber[work.emplace_back(&instruction)] = true;
    while (!work.empty()) {
      const Instruction *instruction = work.pop_back_val();
      if (!isNumber.lookup(instruction) || followsFromOperands(*instruction)) continue;
      isNumber[instruction] = false;
      append_range(work, map_range(instruction->users(), CastTo<Instruction>));
    }
  }

  bool contains(const Value *value) const {
    return isNumber.contains(value) ? isNumber.at(value) : !isa<UndefValue>(value) && isKnownNeverNaN(value, layout);
  }

private:
  bool followsFromOperands(const Instruction &instruction) const {
    if (isExtremum(instruction)) return contains(instruction.getOperand(0)) || contains(instruction.getOperand(1));
    return all_of(drop_begin(instruction.operand_values(), isa<SelectInst>(instruction) ? 1 : 0),
                  [&](const Value *operand) { return contains(operand); });
  }

  const DataLayout &layout;
  DenseMap<const Value *, bool> isNumber;
};

} // namespace

void simplifyRunningExtrema(Function &kernel) {
  const auto extrema = to_vector(make_pointer_range(make_filter_range(instructions(kernel), isExtremum)));
  if (extrema.empty()) return;
  const Numbers numbers(kernel);
  SmallVector<std::pair<Instruction *, unsigned>> chosen;
  for (Instruction *call : extrema) {
    // LLVM itself makes one instruction of those with a constant.
    if (any_of(cast<CallInst>(call)->args(), IsaPred<Constant>)) continue;
    const unsigned number = numbers.contains(call->getOperand(0)) ? 0 : 1;
    if (numbers.contains(call->getOperand(number))) chosen.emplace_back(call, number);
  }

  for (const auto &[call, number] : chosen) {
    IRBuilder<> builder(call);
    Value *safe = call->getOperand(number), *other = call->getOperand(1 - number);
    const bool isMaximum = cast<IntrinsicInst>(call)->getIntrinsicID() == Intrinsic::maxnum;
    Value *wins = isMaximum ? builder.CreateFCmpOGT(other, safe) : builder.CreateFCmpOLT(other, safe);
    call->replaceAllUsesWith(builder.CreateSelect(wins, other, safe));
    call->eraseFromParent();
  }
}

} // namespace weft::jit
