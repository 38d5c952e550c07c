#include "jit/kernel/CancelQuotients.h"

#include "ir/KernelIr.h"
#include "jit/analysis/Addresses.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft::jit {
namespace {

constexpr unsigned maxSteps = 100;

/// A weighted sum of unsigned quotients, modulo 2 to the power of its type's width.
class Sum {
public:
  Sum(IntegerType *type, ScalarEvolution &ranges) : type(type), ranges(ranges) {}

  /// A narrower value is extended with zeros.
  void add(Value *value, uint64_t weight) {
    Value *left = nullptr, *right = nullptr;
    uint64_t number = 0;
    if (value->getType()->getIntegerBitWidth() > 64) return addTerm({value, 1}, weight);
    if (match(value, m_ConstantInt(number))) return void(constant += weight * number);
    if (++steps > maxSteps) return addTerm({value, 1}, weight);

    if (match(value, m_URem(m_Value(left), m_ConstantInt(number))) && isDivisor(number))
      return addRemainder(left, number, weight);
    if (match(value, m_And(m_Value(left), m_ConstantInt(number))) && isMask_64(number) && isDivisor(number + 1))
      return addRemainder(left, number + 1, weight);
    if (match(value, m_ZExt(m_Value(left)))) return add(left, weight);
    if (match(value, m_SExt(m_Value(left))) && isWide(left)) return add(left, weight);
    if (isWide(value)) {
      const bool subtracts = match(value, m_Sub(m_Value(left), m_Value(right)));
      if (subtracts || match(value, m_AddLike(m_Value(left), m_Value(right))))
        return add(left, weight), add(right, subtracts ? -weight : weight);
      if (match(value, m_Trunc(m_Value(left)))) return add(left, weight);
      if (match(value, m_Mul(m_Value(left), m_ConstantInt(number)))) return add(left, weight * number);
      if (match(value, m_Shl(m_Value(left), m_ConstantInt(number))) && number < 64) return add(left, weight << number);
    }
    addQuotient(asQuotient(value), weight, value);
  }

  /// Shifts and masks alone are no reason: tiles lie within their rows.
  bool hasCancelled() const {
    return any_of(terms, [&](const auto &term) { return !isPowerOf2_64(term.first.second) && isZero(term.second); });
  }

  Value *emit(IRBuilderBase &builder) const {
    Value *total = nullptr;
    for (const auto &[quotient, weight] : terms) {
      if (isZero(weight)) continue;
      auto [value, divisor] = quotient;
      if (divisor != 1) value = builder.CreateUDiv(value, ConstantInt::get(value->getType(), divisor));
      value = builder.CreateMul(builder.CreateZExtOrTrunc(value, type), numberOf(weight));
      total = total ? builder.CreateAdd(total, value) : value;
    }
    return total ? builder.CreateAdd(total, numberOf(constant)) : numberOf(constant);
  }

private:
  using Quotient = std::pair<Value *, uint64_t>;

  static bool isDivisor(uint64_t number) { return number > 1 && number <= UINT32_MAX; }
  bool isWide(const Value *value) const { return value->getType()->getIntegerBitWidth() >= type->getBitWidth(); }
  bool isZero(uint64_t weight) const { return (weight & type->getBitMask()) == 0; }
  Constant *numberOf(uint64_t number) const { return ConstantInt::get(type, number & type->getBitMask()); }

  /// Sees through quotients of quotients, and through casts that keep the value. Any other value is over 1.
  Quotient asQuotient(Value *value, uint64_t divisor = 1) const {
    Value *source = nullptr;
    uint64_t number = 0;
    if (!isa<Instruction>(value)) return {value, divisor};
    const bool shifts = match(value, m_LShr(m_Value(source), m_ConstantInt(number))) && number < 32;
    if (shifts) number = uint64_t(1) << number;
    if ((shifts || match(value, m_UDiv(m_Value(source), m_ConstantInt(number)))) && isDivisor(number) &&
        isDivisor(number * divisor))
      return asQuotient(source, number * divisor);
    const bool keepsValue =
        match(value, m_ZExt(m_Value(source))) ||
        (match(value, m_Trunc(m_Value(source))) &&
         (cast<TruncInst>(value)->hasNoUnsignedWrap() ||
          ranges.getUnsignedRange(ranges.getSCEV(source)).getActiveBits() <= value->getType()->getIntegerBitWidth()));
    return keepsValue ? asQuotient(source, divisor) : Quotient{value, divisor};
  }

  void addRemainder(Value *dividend, uint64_t divisor, uint64_t weight) {
    add(dividend, weight);
    addTerm(asQuotient(dividend, divisor), -weight * divisor);
  }

  void addQuotient(Quotient quotient, uint64_t weight, const Value *original) {
    quotient.second == 1 && quotient.first != original ? add(quotient.first, weight) : addTerm(quotient, weight);
  }

  /// A divisor that its dividend's type can't hold leaves nothing.
  void addTerm(Quotient quotient, uint64_t weight) {
    if (isUIntN(quotient.first->getType()->getIntegerBitWidth(), quotient.second)) terms[quotient] += weight;
  }

  IntegerType *type;
  ScalarEvolution &ranges;
  MapVector<Quotient, uint64_t> terms;
  uint64_t constant = 0;
  unsigned steps = 0;
};

void rewriteIndex(CastInst &extension, ScalarEvolution &ranges) {
  Sum sum(cast<IntegerType>(extension.getSrcTy()), ranges);
  sum.add(extension.getOperand(0), 1);
  IRBuilder<> builder(&extension);
  if (sum.hasCancelled()) extension.setOperand(0, sum.emit(builder));
}

/// Local memory is so small that the low half of an offset says all.
void rewriteAddress(Instruction &access, ScalarEvolution &ranges) {
  const std::optional<AddressSum> address = splitAddress(access);
  if (!address) return;
  const auto &[root, indices, constant] = *address;

  IRBuilder<> builder(&access);
  const Value *object = getUnderlyingObject(root);
  const bool isLocal =
      isa<GlobalVariable>(object) && object->getType()->getPointerAddressSpace() == ir::workgroupAddressSpace;
  Sum sum(builder.getIntNTy(isLocal ? 32 : 64), ranges);
  sum.add(builder.getInt(constant), 1);
  for (const auto &[index, scale] : indices) {
    if (!index->getType()->isIntegerTy(64)) return;
    sum.add(index, scale.getZExtValue());
  }
  if (sum.hasCancelled())
    access.setOperand(isa<LoadInst>(access) ? 0 : 1,
                      builder.CreatePtrAdd(root, builder.CreateSExt(sum.emit(builder), builder.getInt64Ty())));
}

} // namespace

void cancelQuotients(Function &kernel, Passes &passes) {
  if (none_of(instructions(kernel), [](const Instruction &each) { return each.isIntDivRem(); })) return;
  auto &ranges = passes.get<ScalarEvolutionAnalysis>(kernel);
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(kernel)))) {
    if (isa<LoadInst, StoreInst>(instruction))
      rewriteAddress(*instruction, ranges);
    else if (isa<SExtInst, ZExtInst>(instruction) && instruction->getOperand(0)->getType()->isIntegerTy(32) &&
             any_of(instruction->users(), IsaPred<GetElementPtrInst>))
      rewriteIndex(*cast<CastInst>(instruction), ranges);
  }
  passes.forget();
}

} // namespace weft::jit
