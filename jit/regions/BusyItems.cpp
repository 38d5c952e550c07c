#include "jit/regions/BusyItems.h"

#include "jit/analysis/Shapes.h"
#include "jit/regions/Carrier.h"
#include "jit/vectorizer/Widen.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft::jit {
namespace {

using builtins::State;

constexpr unsigned maxDepth = 8;
constexpr size_t maxBlocks = 64;

class Counter {
public:
  Counter(IRBuilderBase &builder, GroupState &state, builtins::StateRead id, Value *size)
      : builder(builder), state(state), id(id), size(size) {}

  Value *run(Function &region) {
    if (region.size() > maxBlocks || any_of(instructions(region), builtins::isSubGroupMeeting)) return size;
    const DominatorTree dominators(region);
    Value *busy = builder.getInt64(1);
    bool isBounded = false;
    for (BasicBlock &block : region) {
      if (none_of(block, hasOwnEffect)) continue;
      const Limit limit = limitAt(block, dominators);
      if (!limit.bound && limit.runs == builder.getTrue()) return size;
      isBounded |= limit.bound != nullptr;
      busy = builder.CreateBinaryIntrinsic(
          Intrinsic::umax, busy,
          builder.CreateSelect(limit.runs, limit.bound ? limit.bound : size, builder.getInt64(0)));
    }
    return isBounded ? builder.CreateBinaryIntrinsic(Intrinsic::umin, busy, size) : size;
  }

private:
  struct Limit {
    Value *runs;            ///< False if no work-item gets there.
    Value *bound = nullptr; ///< None from this id on does.
  };

  static bool hasOwnEffect(const Instruction &instruction) {
    return instruction.mayHaveSideEffects() && !isa<AssumeInst, NoAliasScopeDeclInst>(instruction) &&
           !builtins::isHoldsSurely(instruction) && !isSharedValue(getLoadStorePointerOperand(&instruction));
  }

  Limit limitAt(BasicBlock &block, const DominatorTree &dominators) {
    Limit limit{builder.getTrue()};
    for (const DomTreeNode *node = dominators[&block]; node; node = node->getIDom()) {
      const BasicBlock *before = node->getBlock()->getSinglePredecessor();
      const auto *branch = before ? dyn_cast<BranchInst>(before->getTerminator()) : nullptr;
      if (branch && branch->isConditional())
        narrow(limit, branch->getCondition(), branch->getSuccessor(0) == node->getBlock());
    }
    return limit;
  }

  void narrow(Limit &limit, Value *condition, bool holds, unsigned depth = 0) {
    Value *left = nullptr, *right = nullptr;
    if (Value *shared = evaluate(condition)) {
      limit.runs = builder.CreateAnd(holds ? shared : builder.CreateNot(shared), limit.runs);
    } else if (holds ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                     : match(condition, m_LogicalOr(m_Value(left), m_Value(right)))) {
      if (depth < maxDepth)
        for (Value *part : {left, right}) narrow(limit, part, holds, depth + 1);
    } else if (const auto *test = dyn_cast<ICmpInst>(condition)) {
      const CmpInst::Predicate predicate = holds ? test->getPredicate() : test->getInversePredicate();
      for (Value *bound :
           {boundFrom(predicate, test->getOperand(0), test->getOperand(1)),
            boundFrom(CmpInst::getSwappedPredicate(predicate), test->getOperand(1), test->getOperand(0))})
        if (bound)
          limit.bound = limit.bound ? builder.CreateBinaryIntrinsic(Intrinsic::umin, limit.bound, bound) : bound;
    }
  }

  /// A negative limit looks like a large one, and if adding 1 wraps, the bound is the group's size anyway.
  Value *boundFrom(CmpInst::Predicate predicate, Value *left, Value *right) {
    const bool excludes = ICmpInst::isLT(predicate);
    if (!excludes && !ICmpInst::isLE(predicate) && predicate != CmpInst::ICMP_EQ) return nullptr;
    if (left->getType()->getScalarSizeInBits() >= 32) match(left, m_Trunc(m_Value(left)));
    Value *limit = builtins::asStateRead(left) == id ? evaluate(right) : nullptr;
    if (!limit) return nullptr;
    limit = builder.CreateZExt(limit, size->getType());
    return excludes ? limit : builder.CreateBinaryIntrinsic(Intrinsic::uadd_sat, limit, builder.getInt64(1));
  }

  /// Null unless the whole group shares the value, and it is known before the region starts. The region might not have
  /// come to compute it, so this may neither trap nor yield poison.
  Value *evaluate(Value *value, unsigned depth = 0) {
    if (const auto read = builtins::asStateRead(value))
      return is_contained({State::LocalId, State::GlobalId, State::LinearId, State::Slot}, read->state)
                 ? nullptr
                 : state.resolve(value);
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction) return isa<Argument>(value) ? state.resolve(value) : value;
    const bool isShared = isa<LoadInst>(instruction) && isSharedValue(instruction->getOperand(0));
    if (depth == maxDepth || (!isShared && !isArithmetic(*instruction)) || instruction->isIntDivRem()) return nullptr;

    Values operands;
    for (Value *operand : operandsOf(*instruction))
      if (!operands.emplace_back(evaluate(operand, depth + 1))) return nullptr;
    Instruction *copy = copyWith(builder, *instruction, operands);
    copy->dropUBImplyingAttrsAndMetadata();
    return builder.CreateFreeze(copy);
  }

  IRBuilderBase &builder;
  GroupState &state;
  builtins::StateRead id;
  Value *size;
};

} // namespace

Value *countBusyItems(IRBuilderBase &builder, GroupState &state, Function &region, builtins::StateRead id,
                      Value *size) {
  return Counter(builder, state, id, size).run(region);
}

} // namespace weft::jit
