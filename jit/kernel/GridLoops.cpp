#include "jit/kernel/GridLoops.h"

#include "builtins/group/Primitives.h"
#include "jit/Variant.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft::jit {
namespace {

/// `index` plus the global size in `dimension`.
struct Step {
  Value *index;
  unsigned dimension;
};

std::optional<Step> asStep(Value *value) {
  std::array<Value *, 2> terms{};
  if (!match(value, m_Add(m_Value(terms[0]), m_Value(terms[1])))) return std::nullopt;
  for (const unsigned side : {0, 1}) {
    const auto read =
        builtins::asStateRead(isa<TruncInst>(terms[side]) ? cast<User>(terms[side])->getOperand(0) : terms[side]);
    if (read && read->state == builtins::State::GlobalSize) return Step{terms[1 - side], read->dimension};
  }
  return std::nullopt;
}

/// A comparison of a parameter with a step, or with a phi that has one among its values.
struct Test {
  Instruction *comparison;
  bool goesOnIfTrue;
  Instruction *position;
  GridBound bound;
};

std::optional<Test> asTest(Instruction &instruction) {
  CmpPredicate predicate;
  Instruction *position = nullptr;
  Value *bound = nullptr;
  const auto isPosition = m_CombineAnd(m_Unless(m_ZExtOrSExt(m_Value())), m_Instruction(position));
  if (!match(&instruction, m_c_ICmp(predicate, isPosition, m_ZExtOrSExtOrSelf(m_Value(bound))))) return std::nullopt;
  const auto *parameter = dyn_cast<Argument>(bound);
  if (!parameter || parameter->getType()->getScalarSizeInBits() < 32 ||
      (!ICmpInst::isLT(predicate) && !ICmpInst::isGE(predicate)))
    return std::nullopt;

  std::optional<Step> step = asStep(position);
  if (auto *phi = dyn_cast<PHINode>(position))
    for (Value *incoming : phi->incoming_values()) step = step ? step : asStep(incoming);
  if (!step) return std::nullopt;
  return Test{&instruction, ICmpInst::isLT(predicate), position, {parameter->getArgNo(), step->dimension}};
}

/// True only if the position is a small index plus the global size in `dimension`.
Value *isPastRange(Value *position, unsigned dimension) {
  const std::optional<Step> step = asStep(position);
  if (!step || step->dimension != dimension) return ConstantInt::getFalse(position->getContext());
  IRBuilder<> builder(cast<Instruction>(position));
  return builder.CreateICmpULT(step->index, ConstantInt::get(position->getType(), Variant::smallRangeLimit));
}

Value *isPastRange(const Test &test) {
  auto *phi = dyn_cast<PHINode>(test.position);
  if (!phi) return isPastRange(test.position, test.bound.dimension);
  PHINode *isPast = PHINode::Create(test.comparison->getType(), phi->getNumIncomingValues(), "", phi->getIterator());
  for (BasicBlock *block : phi->blocks()) {
    // A switch may lead here twice, and must bring the same value both times.
    const int earlier = isPast->getBasicBlockIndex(block);
    isPast->addIncoming(earlier >= 0 ? isPast->getIncomingValue(earlier)
                                     : isPastRange(phi->getIncomingValueForBlock(block), test.bound.dimension),
                        block);
  }
  return isPast;
}

SmallVector<Test> findTests(Function &kernel) {
  SmallVector<Test> tests;
  for (Instruction &instruction : instructions(kernel))
    if (const std::optional<Test> test = asTest(instruction)) tests.push_back(*test);
  return tests;
}

} // namespace

std::vector<GridBound> findGridBounds(Function &kernel) {
  std::vector<GridBound> bounds;
  for (const Test &test : findTests(kernel)) bounds.push_back(test.bound);
  return bounds;
}

void limitGridLoops(Function &kernel) {
  for (const Test &test : findTests(kernel)) {
    IRBuilder<> builder(test.comparison->getNextNode());
    Value *limited =
        builder.Insert(SelectInst::Create(isPastRange(test), builder.getInt1(!test.goesOnIfTrue), test.comparison));
    test.comparison->replaceUsesWithIf(limited, [&](const Use &use) { return use.getUser() != limited; });
  }
}

} // namespace weft::jit
