#include "jit/vectorizer/IndexPattern.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr size_t maxValues = 48;

/// Works out the integers of one lane in one of a row's vectors. What the lanes share is taken to differ from vector
/// to vector, in all bits that can.
class Sample {
public:
  Sample(const Shapes &shapes, int64_t vector, int64_t id) : shapes(shapes), vector(vector), id(id) {}

  /// Empty if it can't be told.
  std::optional<int64_t> indexOf(const Indexing &indexing) {
    int64_t index = 0;
    for (const auto &[value, scale] : indexing.terms()) {
      const auto *number = dyn_cast_or_null<ConstantInt>(numberOf(value));
      if (!number || !isInt<32>(number->getSExtValue()) || !isInt<24>(scale)) return std::nullopt;
      index += number->getSExtValue() * scale;
    }
    return index;
  }

private:
  Constant *numberOf(Value *value) {
    if (auto *constant = dyn_cast<Constant>(value)) return constant;
    if (!value->getType()->isIntegerTy() || value->getType()->getIntegerBitWidth() > 64) return nullptr;
    if (const auto known = numbers.find(value); known != numbers.end()) return known->second;
    if (numbers.size() > maxValues) return nullptr;
    numbers[value] = nullptr;
    Constant *number = workOut(*value);
    return numbers[value] = number;
  }

  Constant *workOut(Value &value) {
    const auto wrapped = [&](uint64_t number) { return ConstantInt::get(value.getType(), number, false, true); };
    const Shape &shape = shapes[&value];
    if (!shape.varies[X]) return wrapped(vector << std::min(shapes.trailingZerosOf(&value), 16U));
    auto &instruction = cast<Instruction>(value);
    if (!isArithmetic(instruction)) return shape.isLinear() ? wrapped(uint64_t(*shape.stride[X]) * id) : nullptr;
    const SmallVector<Constant *> operands(
        map_range(instruction.operand_values(), [&](Value *operand) { return numberOf(operand); }));
    return is_contained(operands, nullptr)
               ? nullptr
               : ConstantFoldInstOperands(&instruction, operands, instruction.getDataLayout());
  }

  const Shapes &shapes;
  int64_t vector, id;
  SmallDenseMap<const Value *, Constant *, 16> numbers;
};

} // namespace

IndexPattern guessPattern(const Indexing &indexing, const Shapes &shapes, unsigned lanes) {
  IndexPattern pattern;
  // The first vector is left out, since a border may run through it.
  for (const int64_t vector : {1, 2, 3, 4, 7}) {
    std::optional<int64_t> first;
    for (unsigned lane = 0; lane < lanes; ++lane) {
      const std::optional<int64_t> index = Sample(shapes, vector, vector * lanes + lane).indexOf(indexing);
      if (!index) return {};
      if (!first) first = index;
      if (pattern.size() < lanes) pattern.push_back(*index - *first);
      if (pattern[lane] != *index - *first) return {};
    }
  }
  return pattern;
}

} // namespace weft::jit
