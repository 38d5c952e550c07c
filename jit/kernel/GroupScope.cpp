#include "jit/kernel/GroupScope.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Structure.h"
#include "jit/kernel/Objects.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft::jit {
namespace {

constexpr uint64_t largestVariable = 1024;

/// A round frees the variables whose addresses were held by those of the round before.
constexpr unsigned mostRounds = 6;

/// Local variables, each with its stores.
using Variables = MapVector<GlobalVariable *, SmallVector<StoreInst *>>;

/// Returns false unless the pointer is only loaded from and stored to, at constant offsets.
bool collectStores(Value &pointer, SmallVectorImpl<StoreInst *> &stores) {
  return all_of(pointer.uses(), [&](Use &use) {
    User *user = use.getUser();
    if (const auto *step = dyn_cast<GEPOperator>(user); isa<AddrSpaceCastOperator>(user) || step)
      return (!step || step->hasAllConstantIndices()) && collectStores(*user, stores);
    if (const auto *load = dyn_cast<LoadInst>(user)) return load->isSimple();
    auto *store = dyn_cast<StoreInst>(user);
    if (store) stores.push_back(store);
    return store && store->isSimple() && use.getOperandNo() == StoreInst::getPointerOperandIndex();
  });
}

Variables findCandidates(Function &kernel) {
  Variables variables;
  for (GlobalVariable *variable : localVariablesOf(kernel))
    if (SmallVector<StoreInst *> stores;
        kernel.getDataLayout().getTypeAllocSize(variable->getValueType()) <= largestVariable &&
        collectStores(*variable, stores))
      variables[variable] = std::move(stores);
  return variables;
}

/// The value that the condition has for the work-item whose local ids are all 0, if that is what it tests.
std::optional<bool> valueForLeader(Value *condition) {
  CmpPredicate predicate;
  Value *id = nullptr;
  if (!match(condition, m_ICmp(predicate, m_TruncOrSelf(m_Value(id)), m_Zero())) || !ICmpInst::isEquality(predicate))
    return std::nullopt;
  const std::optional<builtins::StateRead> read = builtins::asStateRead(id);
  if (!read || (read->state != builtins::State::LinearId && read->state != builtins::State::LocalId))
    return std::nullopt;
  return predicate == ICmpInst::ICMP_EQ;
}

/// The successor that the leader takes, if the block ends by singling it out.
BasicBlock *successorForLeader(BasicBlock &block) {
  auto *branch = dyn_cast<BranchInst>(block.getTerminator());
  const auto taken = branch && branch->isConditional() ? valueForLeader(branch->getCondition()) : std::nullopt;
  return taken ? branch->getSuccessor(*taken ? 0 : 1) : nullptr;
}

bool isForLeader(BasicBlock &block) {
  return block.getSinglePredecessor() && successorForLeader(*block.getSinglePredecessor()) == &block;
}

Value *conditionFor(BasicBlock &leaderBlock) {
  return cast<BranchInst>(leaderBlock.getSinglePredecessor()->getTerminator())->getCondition();
}

/// What a value is for those who pass the leader's `test`, where that is simpler.
Value *seenByLeader(Value *value, Value *test) {
  if (auto *choice = dyn_cast<SelectInst>(value); choice && choice->getCondition() == test)
    return valueForLeader(test) == true ? choice->getTrueValue() : choice->getFalseValue();
  auto *phi = dyn_cast<PHINode>(value);
  if (!phi || phi->getNumIncomingValues() != 2) return value;
  for (const unsigned side : {0, 1}) {
    BasicBlock *own = phi->getIncomingBlock(side);
    const auto *definition = dyn_cast<Instruction>(phi->getIncomingValue(side));
    if (isForLeader(*own) && conditionFor(*own) == test &&
        own->getSinglePredecessor() == phi->getIncomingBlock(1 - side) &&
        (!definition || definition->getParent() != own))
      return phi->getIncomingValue(side);
  }
  return value;
}

/// Whether some path from `start` meets an instruction that passes `test` before it meets a barrier.
template <bool Forward> bool meetsBeforeBarrier(Instruction &start, function_ref<bool(const Instruction &)> test) {
  SmallVector<Instruction *> work = {&start};
  SmallPtrSet<const BasicBlock *, 8> seen;
  const auto reach = [&](Instruction &instruction) {
    if (builtins::isBarrier(instruction)) return false;
    work.push_back(&instruction);
    return test(instruction);
  };
  while (!work.empty()) {
    Instruction *last = work.pop_back_val();
    if (Instruction *next = Forward ? last->getNextNode() : last->getPrevNode()) {
      if (reach(*next)) return true;
      continue;
    }
    using Edges = std::conditional_t<Forward, BasicBlock *, Inverse<BasicBlock *>>;
    for (BasicBlock *block : children<Edges>(last->getParent()))
      if (seen.insert(block).second && reach(Forward ? block->front() : block->back())) return true;
  }
  return false;
}

bool readsArgumentBlock(const Instruction &instruction) {
  const auto *load = dyn_cast<LoadInst>(&instruction);
  return load && isStructArgument(*getUnderlyingObject(load->getPointerOperand()));
}

bool meetInStep(const Function &kernel, const Shapes &shapes) {
  return all_of(instructions(kernel), [&](const Instruction &instruction) {
    return !builtins::isBarrier(instruction) || shapes.deferrals().at(instruction.getParent()).empty();
  });
}

/// One round of the pass.
class Privatizer {
public:
  Privatizer(Function &kernel, const Shapes &shapes) : kernel(kernel), shapes(shapes) {}

  /// Returns whether any variable qualified.
  bool run() {
    variables = findCandidates(kernel);
    const auto keepOnly = [&](bool (Privatizer::*test)(StoreInst &)) {
      SmallPtrSet<const GlobalVariable *, 8> failed;
      for (const auto &[variable, stores] : variables)
        if (!all_of(stores, [&](StoreInst *store) { return (this->*test)(*store); })) failed.insert(variable);
      variables.remove_if([&](const auto &entry) { return failed.contains(entry.first); });
      return !failed.empty();
    };
    keepOnly(&Privatizer::isPassedTogether);
    do needed.clear();
    while (keepOnly(&Privatizer::canBeRepeated));

    moveOutOfLeaderBlocks();
    for (GlobalVariable *variable : make_first_range(variables)) makePrivate(*variable);
    return !variables.empty();
  }

private:
  bool isPassedTogether(StoreInst &store) {
    BasicBlock *block = store.getParent();
    // Through an atomic, a work-item that has not come this far could learn that the store has happened.
    const auto signals = [](const Instruction &later) { return later.isAtomic() || later.isVolatile(); };
    return shapes.deferrals().at(isForLeader(*block) ? block->getSinglePredecessor() : block).empty() &&
           !meetsBeforeBarrier<true>(store, signals);
  }

  bool accessesVariable(Instruction &instruction) const {
    Value *address = getLoadStorePointerOperand(&instruction);
    return address && variables.contains(dyn_cast<GlobalVariable>(getUnderlyingObject(address, 0)));
  }

  /// Other loads are out even from a uniform address: for all but the leader they may race with its stores.
  bool isSameForAll(Instruction &instruction) const {
    if (isa<LoadInst>(instruction)) return accessesVariable(instruction) || readsArgumentBlock(instruction);
    if (isa<PHINode>(instruction)) return !shapes.deferrals().isDivergentJoin(instruction.getParent());
    if (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction))
      return builtins::asStateRead(&instruction) && shapes[&instruction].isUniform();
    return !instruction.mayReadOrWriteMemory();
  }

  /// Adds what the stored value is computed from to `needed`, which is complete once no store has failed.
  bool canBeRepeated(StoreInst &store) {
    for (SmallVector<Instruction *> work = {&store}; !work.empty();) {
      Instruction *user = work.pop_back_val();
      for (Use &operand : user->operands()) {
        if (isForLeader(*user->getParent())) operand = seenByLeader(operand, conditionFor(*user->getParent()));
        auto *source = dyn_cast<Instruction>(operand);
        if (!source || !needed.insert(source).second) continue;
        if (!isSameForAll(*source)) return false;
        work.push_back(source);
      }
    }
    return true;
  }

  /// The leader does run these, and with the same operands, so they are safe for all.
  void moveOutOfLeaderBlocks() {
    for (BasicBlock &block : kernel) {
      if (!isForLeader(block) || !shapes.deferrals().at(block.getSinglePredecessor()).empty()) continue;
      for (Instruction &instruction : make_early_inc_range(block))
        if (needed.contains(&instruction) || accessesVariable(instruction) || isAddressInVariable(instruction))
          instruction.moveBefore(block.getSinglePredecessor()->getTerminator()->getIterator());
    }
  }

  bool isAddressInVariable(Instruction &instruction) const {
    return isa<GetElementPtrInst, AddrSpaceCastInst>(instruction) &&
           variables.contains(dyn_cast<GlobalVariable>(getUnderlyingObject(&instruction, 0)));
  }

  void makePrivate(GlobalVariable &variable) {
    convertUsersOfConstantsToInstructions(&variable, &kernel);
    IRBuilder<> builder(&kernel.getEntryBlock().front());
    AllocaInst *copy = builder.CreateAlloca(variable.getValueType());
    copy->setAlignment(std::max(copy->getAlign(), variable.getAlign().valueOrOne()));
    // Local memory that was never written holds some value, which is more than can be said of `undef`.
    builder.CreateStore(Constant::getNullValue(variable.getValueType()), copy);
    variable.replaceAllUsesWith(builder.CreateAddrSpaceCast(copy, variable.getType()));
  }

  Function &kernel;
  const Shapes &shapes;
  Variables variables;
  SmallPtrSet<const Instruction *, 32> needed;
};

void dropIdleBarriers(Function &kernel) {
  const auto isOrdered = [](const Instruction &instruction) {
    return instruction.mayReadOrWriteMemory() && !isa<AssumeInst>(instruction) && !readsArgumentBlock(instruction);
  };
  for (Instruction &barrier : make_early_inc_range(instructions(kernel)))
    if (builtins::asMeeting(&barrier) == builtins::Meeting::Barrier &&
        (!meetsBeforeBarrier<false>(barrier, isOrdered) || !meetsBeforeBarrier<true>(barrier, isOrdered)))
      barrier.eraseFromParent();
}

} // namespace

bool privatizeGroupScope(Function &kernel, Passes &passes) {
  if (findCandidates(kernel).empty()) return false;
  unsigned rounds = 0;
  for (;; ++rounds) {
    passes.canonicalize(kernel);
    for (BasicBlock &block : kernel)
      if (isForLeader(block)) FoldSingleEntryPHINodes(&block);
    const Structure structure(kernel, passes);
    const Shapes shapes(structure.order);
    if (!meetInStep(kernel, shapes)) break;
    if (rounds == mostRounds || !Privatizer(kernel, shapes).run()) {
      if (rounds > 0) dropIdleBarriers(kernel);
      break;
    }
    passes.run(kernel, "instsimplify,sroa,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg,sroa");
  }
  passes.forget();
  return rounds > 0;
}

} // namespace weft::jit
