#include "jit/analysis/Strides.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace weft::jit {
namespace {

using Needs = Step::Needs;
using StrideOf = function_ref<int64_t(const Value *)>;

uint64_t magnitude(int64_t value) { return value < 0 ? -uint64_t(value) : value; }
int64_t times(int64_t left, uint64_t right) { return static_cast<int64_t>(left * right); }

std::optional<uint64_t> constantOf(const Value *value) {
  const auto *constant = dyn_cast<ConstantInt>(value);
  return constant ? std::optional(constant->getZExtValue()) : std::nullopt;
}

/// Whether most tiles lie within one period. A power of two usually lines up with them.
bool fitsInPeriod(int64_t stride, unsigned extent, std::optional<uint64_t> period) {
  const uint64_t reach = magnitude(stride) * extent;
  return !period || *period >= (isPowerOf2_64(*period) ? reach : 3 * reach);
}

std::optional<Step> stepOfAddress(const GetElementPtrInst &address, StrideOf strideOf) {
  uint64_t stride = strideOf(address.getPointerOperand());
  for (auto index = gep_type_begin(address); index != gep_type_end(address); ++index) {
    const int64_t indexStride = strideOf(index.getOperand());
    if (indexStride == 0) continue;
    if (!index.getOperand()->getType()->isIntegerTy(64)) return std::nullopt;
    stride += times(indexStride, index.getSequentialElementStride(address.getDataLayout()));
  }
  return Step{static_cast<int64_t>(stride)};
}

std::optional<Step> stepOfQuotient(int64_t stride, unsigned extent, std::optional<uint64_t> divisor, bool isSigned) {
  // Rounding toward zero bends the line at zero, which a test of both ends finds.
  if (divisor && *divisor && magnitude(stride) % *divisor == 0)
    return Step{stride / static_cast<int64_t>(*divisor), isSigned ? Needs::OnePiece : Needs::NoWrap};
  return fitsInPeriod(stride, extent, divisor) ? std::optional(Step{0, Needs::OnePiece}) : std::nullopt;
}

std::optional<Step> stepOfMask(int64_t stride, unsigned extent, const APInt &mask) {
  unsigned low = 0, length = 0;
  if (!mask.isShiftedMask(low, length)) return std::nullopt;
  const bool reachesTop = low + length == mask.getBitWidth();
  if (magnitude(stride) % (uint64_t(1) << low) != 0) return stepOfQuotient(stride, extent, uint64_t(1) << low, false);
  if (reachesTop) return Step{stride};
  if (!fitsInPeriod(stride, extent, uint64_t(1) << (low + length))) return std::nullopt;
  return Step{stride, Needs::OnePiece};
}

/// The right operand is uniform, and the left is not.
std::optional<Step> stepByUniform(const BinaryOperator &operation, int64_t stride, unsigned extent) {
  const std::optional<uint64_t> constant = constantOf(operation.getOperand(1));
  const auto power = constant && *constant < 63 ? std::optional(uint64_t(1) << *constant) : std::nullopt;
  switch (operation.getOpcode()) {
  case Instruction::Mul: return constant ? std::optional(Step{times(stride, *constant)}) : std::nullopt;
  case Instruction::Shl: return power ? std::optional(Step{times(stride, *power)}) : std::nullopt;
  case Instruction::LShr:
  case Instruction::AShr: return power ? stepOfQuotient(stride, extent, power, false) : std::nullopt;
  case Instruction::UDiv: return stepOfQuotient(stride, extent, constant, false);
  case Instruction::SDiv:
    if (constant && cast<ConstantInt>(operation.getOperand(1))->isNegative()) return std::nullopt;
    return stepOfQuotient(stride, extent, constant, true);
  case Instruction::URem:
  case Instruction::SRem:
    return fitsInPeriod(stride, extent, constant) ? std::optional(Step{stride, Needs::OnePiece}) : std::nullopt;
  case Instruction::And:
    return constant ? stepOfMask(stride, extent, cast<ConstantInt>(operation.getOperand(1))->getValue())
                    : Step{stride, Needs::OnePiece};
  case Instruction::Xor:
    if (match(operation.getOperand(1), PatternMatch::m_AllOnes())) return Step{times(stride, -1)};
    // It moves whole periods. LLVM makes this of `(511 - y) * 64 + x`.
    if (constant && *constant && fitsInPeriod(stride, extent, uint64_t(1) << std::countr_zero(*constant)))
      return Step{stride, Needs::OnePiece};
    return std::nullopt;
  default: return std::nullopt;
  }
}

std::optional<Step> stepOfBinary(const BinaryOperator &operation, unsigned extent, StrideOf strideOf) {
  const int64_t left = strideOf(operation.getOperand(0));
  const int64_t right = strideOf(operation.getOperand(1));
  const auto *disjoint = dyn_cast<PossiblyDisjointInst>(&operation);
  if (operation.getOpcode() == Instruction::Add || (disjoint && disjoint->isDisjoint()))
    return Step{static_cast<int64_t>(uint64_t(left) + right)};
  if (operation.getOpcode() == Instruction::Sub) return Step{static_cast<int64_t>(uint64_t(left) - right)};
  if (operation.getOpcode() == Instruction::And && left == 0 && !isa<Constant>(operation.getOperand(0)))
    return Step{right, Needs::OnePiece};
  return right == 0 ? stepByUniform(operation, left, extent) : std::nullopt;
}

/// One of the two operands from `first` on is linear, and the other uniform.
std::optional<int64_t> soleStride(const Instruction &instruction, unsigned first, StrideOf strideOf) {
  const int64_t left = strideOf(instruction.getOperand(first));
  const int64_t right = strideOf(instruction.getOperand(first + 1));
  return left == 0 || right == 0 ? std::optional(left + right) : std::nullopt;
}

std::optional<Step> stepOfSelect(const SelectInst &select, StrideOf strideOf) {
  if (strideOf(select.getTrueValue()) == strideOf(select.getFalseValue())) return Step{strideOf(select.getTrueValue())};
  // Of an index and its mirror image, the one that rises is the usual.
  const bool mirrors = strideOf(select.getTrueValue()) == times(strideOf(select.getFalseValue()), -1);
  const std::optional<int64_t> stride =
      mirrors ? std::max(strideOf(select.getTrueValue()), strideOf(select.getFalseValue()))
              : soleStride(select, 1, strideOf);
  return stride ? std::optional(Step{*stride, Needs::OnePiece}) : std::nullopt;
}

std::optional<Step> rawStep(const Instruction &instruction, unsigned extent, StrideOf strideOf) {
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction)) return stepOfAddress(*address, strideOf);
  if (const auto *operation = dyn_cast<BinaryOperator>(&instruction)) return stepOfBinary(*operation, extent, strideOf);
  if (const auto *select = dyn_cast<SelectInst>(&instruction)) return stepOfSelect(*select, strideOf);
  if (isa<ICmpInst, MinMaxIntrinsic>(instruction)) {
    const std::optional<int64_t> stride = soleStride(instruction, 0, strideOf);
    if (!stride || !instruction.getOperand(0)->getType()->isIntegerTy()) return std::nullopt;
    return Step{isa<ICmpInst>(instruction) ? 0 : *stride, Needs::OnePiece};
  }
  const Value *operand = instruction.getOperand(0);
  if (isa<SExtInst, ZExtInst>(instruction)) return Step{strideOf(operand), Needs::NoWrap};
  if (isa<TruncInst, PtrToIntInst, FreezeInst, AddrSpaceCastInst>(instruction) ||
      (isa<IntToPtrInst>(instruction) && operand->getType()->isIntegerTy(64)))
    return Step{strideOf(operand)};
  return std::nullopt;
}

} // namespace

std::optional<Step> findStep(const Instruction &instruction, unsigned extent, StrideOf strideOf) {
  if (!instruction.getType()->isIntOrPtrTy()) return std::nullopt;
  if (none_of(instruction.operands(), [&](const Use &operand) { return strideOf(operand) != 0; })) return Step{};
  const unsigned bits = instruction.getDataLayout().getTypeSizeInBits(instruction.getType());
  std::optional<Step> step = bits <= 64 ? rawStep(instruction, extent, strideOf) : std::nullopt;
  if (!step) return std::nullopt;

  // A line that stays well within the type's range is one that a test of its two ends can vouch for.
  step->stride = SignExtend64(step->stride, bits);
  const bool isShort = magnitude(step->stride) <= (uint64_t(1) << (bits - 1)) / 2 / extent;
  return isShort ? step : std::nullopt;
}

bool readsAsSigned(const Instruction &instruction) {
  if (const auto *compare = dyn_cast<ICmpInst>(&instruction)) return compare->isSigned();
  if (const auto *bound = dyn_cast<MinMaxIntrinsic>(&instruction)) return bound->isSigned();
  return is_contained<unsigned>({Instruction::SExt, Instruction::AShr, Instruction::SDiv, Instruction::SRem},
                                instruction.getOpcode());
}

} // namespace weft::jit
