#include "jit/regions/Regions.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Structure.h"
#include "jit/regions/Carrier.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::Combination;

/// Leaves a plain barrier in the place of a combination, between a store of its operand and a load of its result.
Collective exchangeThroughMemory(Instruction &combine, Scratch &scratch) {
  Type *type = combine.getType();
  const uint64_t size = combine.getDataLayout().getTypeAllocSize(type);
  Collective collective{builtins::combinationOf(&combine), type, scratch.addArray(size, Align(size))};
  const bool reduces = collective.how.mode == Combination::Mode::Reduce;
  if (reduces) collective.result = scratch.addArray(size, Align(size));

  IRBuilder<> builder(&combine);
  builder.CreateStore(combine.getOperand(0), elementAddress(builder, collective.values, size));
  builder.SetInsertPoint(combine.getNextNode());
  Value *source = reduces ? arrayAddress(builder, collective.result) : elementAddress(builder, collective.values, size);
  combine.replaceAllUsesWith(builder.CreateLoad(type, source));
  return collective;
}

/// The instruction before which a use needs its value.
Instruction *placeOf(const Use &use) {
  auto *phi = dyn_cast<PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use)->getTerminator() : cast<Instruction>(use.getUser());
}

/// A region while it is being made.
struct Draft {
  BasicBlock *start = nullptr;    ///< In the kernel.
  SetVector<BasicBlock *> blocks; ///< In the kernel.
  ValueToValueMapTy copies;
  MapVector<BasicBlock *, BasicBlock *> exits; ///< For each barrier that it reaches, the block that leaves for it.
  /// For each of the kernel's values, the uses that its copy in this region, if there is one, doesn't dominate.
  MapVector<Instruction *, SmallVector<Use *>> openUses;
};

class Splitter {
public:
  Splitter(Function &kernel, Scratch &scratch) : kernel(kernel), scratch(scratch) {}

  /// Makes each barrier the start of a block, and removes it.
  void markStarts(ArrayRef<Instruction *> barriers);
  Regions split(const Structure &structure, bool analyze);

private:
  bool leadToOneBarrier(BasicBlock *first, BasicBlock *second) const;
  bool mayMeetOutOfStep(const Structure &structure, const Shapes &shapes) const;
  void copyBlocks(Region &region, Draft &draft);
  void findOpenUses(Region &region, Draft &draft);
  void storeOutputs(Region &region, Draft &draft, const Carrier &carrier, const DominatorTree &dominators);
  void restoreInputs(Region &region, Draft &draft, const Carrier &carrier);
  void recordPositions(Region &region, Draft &draft);

  Function &kernel;
  Scratch &scratch;
  Regions regions;
  MapVector<BasicBlock *, unsigned> regionAfter; ///< By the block that a barrier started.
};

void Splitter::markStarts(ArrayRef<Instruction *> barriers) {
  regions.list.resize(barriers.size() + 1);
  // Last first, so that each split moves only what is behind it.
  for (const size_t index : reverse(seq(barriers.size()))) {
    Instruction *barrier = barriers[index];
    if (!barrier->getType()->isVoidTy()) regions.list[index + 1].collective = exchangeThroughMemory(*barrier, scratch);
    barrier->getParent()->splitBasicBlock(barrier, "barrier");
  }
  for (const auto [index, barrier] : enumerate(barriers)) {
    regionAfter[barrier->getParent()] = index + 1;
    barrier->eraseFromParent();
  }
}

bool Splitter::leadToOneBarrier(BasicBlock *first, BasicBlock *second) const {
  SmallPtrSet<BasicBlock *, 8> ahead;
  for (BasicBlock *block : depth_first(first))
    if (regionAfter.contains(block)) ahead.insert(block);
  return !ahead.empty() && any_of(depth_first(second), [&](BasicBlock *block) { return ahead.contains(block); });
}

/// Whether work-items may come to one barrier by different paths or in different iterations. Values that are uniform
/// in lockstep then need not be the same for all who meet there.
bool Splitter::mayMeetOutOfStep(const Structure &structure, const Shapes &shapes) const {
  return any_of(make_first_range(regionAfter), [&](BasicBlock *start) {
    return any_of(shapes.deferrals().at(start), [&](unsigned position) {
      return position != structure.order.end() && leadToOneBarrier(structure.order.blocks()[position], start);
    });
  });
}

void Splitter::copyBlocks(Region &region, Draft &draft) {
  region.function =
      Function::Create(kernel.getFunctionType(), GlobalValue::InternalLinkage,
                       kernel.getName() + ".region" + Twine(&region - regions.list.data()), kernel.getParent());
  region.function->setAttributes(kernel.getAttributes());
  BasicBlock *entry = BasicBlock::Create(kernel.getContext(), "entry", region.function);

  SetVector<BasicBlock *> &blocks = draft.blocks;
  blocks.insert(draft.start);
  for (size_t next = 0; next < blocks.size(); ++next) {
    BasicBlock *copy = CloneBasicBlock(blocks[next], draft.copies, "", region.function);
    draft.copies[blocks[next]] = copy;
    for (const auto [index, successor] : enumerate(successors(blocks[next]))) {
      if (!regionAfter.contains(successor)) {
        blocks.insert(successor);
        continue;
      }
      BasicBlock *exit = draft.exits[successor] = BasicBlock::Create(kernel.getContext(), "exit", region.function);
      ReturnInst::Create(kernel.getContext(), exit);
      copy->getTerminator()->setSuccessor(index, exit);
    }
  }
  BranchInst::Create(cast<BasicBlock>(draft.copies[draft.start]), entry);

  for (Instruction &instruction : instructions(*region.function)) {
    if (auto *phi = dyn_cast<PHINode>(&instruction))
      phi->removeIncomingValueIf([&](unsigned index) { return !blocks.contains(phi->getIncomingBlock(index)); }, false);
    RemapInstruction(&instruction, draft.copies, RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
  }
}

void Splitter::findOpenUses(Region &region, Draft &draft) {
  DenseMap<Value *, Instruction *> originals;
  for (const auto &[original, copy] : draft.copies)
    if (isa<Instruction>(original)) originals[copy] = cast<Instruction>(const_cast<Value *>(original));

  const DominatorTree dominators(*region.function);
  draft.openUses.clear();
  for (Instruction &instruction : instructions(*region.function))
    for (Use &use : instruction.operands()) {
      auto *value = dyn_cast<Instruction>(use);
      if (value && value->getFunction() == &kernel)
        draft.openUses[value].push_back(&use);
      else if (value && !dominators.dominates(value, use))
        draft.openUses[originals.at(value)].push_back(&use);
    }
}

void Splitter::storeOutputs(Region &region, Draft &draft, const Carrier &carrier, const DominatorTree &dominators) {
  IRBuilder<> builder(kernel.getContext());
  SmallVector<Instruction *> originals;
  for (BasicBlock *block : draft.blocks) append_range(originals, make_pointer_range(*block));
  for (Instruction &original : make_pointee_range(originals)) {
    auto *copy = cast<Instruction>(draft.copies[&original]);
    if (carrier.isSaved(&original)) {
      if (carrier.isInPlace(&original, [&](BasicBlock *block) { return draft.blocks.contains(block); })) continue;
      builder.SetInsertPoint(*copy->getInsertionPointAfterDef());
      carrier.save(builder, &original, copy);
    } else if (const auto *shared = carrier.shared().find(&original); shared != carrier.shared().end()) {
      // Only at the exits: a tile that goes on to return may have computed other values on its way.
      for (const auto &[barrier, exit] : draft.exits)
        if (dominators.dominates(&original, barrier))
          new StoreInst(copy, shared->second.next, exit->getTerminator()->getIterator());
      region.outputs.push_back(shared->second);
    }
  }
}

void Splitter::restoreInputs(Region &region, Draft &draft, const Carrier &carrier) {
  BasicBlock &entry = region.function->getEntryBlock();
  IRBuilder<> builder(entry.getTerminator());
  DenseMap<Value *, Value *> restored;
  const DominatorTree dominators(*region.function);
  const LoopInfo loops(dominators);
  for (const auto &[original, uses] : draft.openUses) {
    // An array holds its value for as long as that is needed, so it need take no register until then.
    if (Instruction *user = placeOf(*uses[0]); uses.size() == 1 && carrier.isSaved(original) &&
                                               !draft.copies.count(original) && !loops.getLoopFor(user->getParent())) {
      IRBuilder<> late(user);
      *uses[0] = carrier.load(late, original);
      continue;
    }
    SSAUpdater versions;
    versions.Initialize(original->getType(), original->getName());
    versions.AddAvailableValue(&entry, carrier.restore(builder, original, restored));
    if (auto *copy = cast_or_null<Instruction>(draft.copies.lookup(original)))
      versions.AddAvailableValue(copy->getParent(), copy);
    for (Use *use : uses) versions.RewriteUse(*use);
  }
  for (Instruction &instruction : instructions(*region.function))
    for (Use &use : instruction.operands())
      if (const auto *argument = dyn_cast<Argument>(use)) use = region.function->getArg(argument->getArgNo());
}

void Splitter::recordPositions(Region &region, Draft &draft) {
  IRBuilder<> builder(kernel.getContext());
  const auto ownPosition = [&] { return elementAddress(builder, *regions.positions, sizeof(uint64_t)); };
  const auto current = [&] { return builder.CreateLoad(builder.getInt64Ty(), regions.position.current); };
  const uint64_t index = &region - regions.list.data();

  DenseMap<BasicBlock *, unsigned> targets;
  for (const auto &[barrier, exit] : draft.exits)
    region.successors.push_back(targets[exit] = regionAfter.lookup(barrier));
  for (BasicBlock &block : *region.function) {
    if (!isa<ReturnInst>(block.getTerminator())) continue;
    builder.SetInsertPoint(block.getTerminator());
    const unsigned target = targets.lookup(&block);
    region.mayReturn |= target == 0;
    if (!regions.positions)
      builder.CreateStore(builder.getInt64(target ? target : Regions::finished), regions.position.next);
    else if (target == 0)
      builder.CreateStore(builder.getInt64(Regions::finished), ownPosition());
    else
      builder.CreateStore(builder.CreateAdd(current(), builder.getInt64(regions.list.size() - index + target)),
                          ownPosition());
  }
  if (!regions.positions || index == 0) return;

  BasicBlock *body = &region.function->getEntryBlock();
  BasicBlock *elsewhere = BasicBlock::Create(kernel.getContext(), "elsewhere", region.function);
  ReturnInst::Create(kernel.getContext(), elsewhere);
  builder.SetInsertPoint(BasicBlock::Create(kernel.getContext(), "arrival", region.function, body));
  builder.CreateCondBr(builder.CreateICmpEQ(builder.CreateLoad(builder.getInt64Ty(), ownPosition()), current()), body,
                       elsewhere);
}

Regions Splitter::split(const Structure &structure, bool analyze) {
  const Shapes shapes(structure.order);
  const bool inLockstep = analyze && !mayMeetOutOfStep(structure, shapes);
  const auto someAreAway = [&](BasicBlock *start) { return !shapes.deferrals().at(start).empty(); };
  if (!inLockstep || any_of(make_first_range(regionAfter), someAreAway))
    regions.positions = scratch.addArray(sizeof(uint64_t), Align(sizeof(uint64_t)));
  regions.position = createSharedValue(*kernel.getParent(), Type::getInt64Ty(kernel.getContext()), "weft.position");

  Carrier carrier(analyze, inLockstep ? &shapes : nullptr, structure.evolution, scratch);
  std::vector<Draft> drafts(regions.list.size());
  drafts[0].start = &kernel.getEntryBlock();
  for (const auto &[start, index] : regionAfter) drafts[index].start = start;
  for (auto [region, draft] : zip(regions.list, drafts)) {
    copyBlocks(region, draft);
    findOpenUses(region, draft);
    for (Instruction *value : make_first_range(draft.openUses)) carrier.require(value);
  }
  carrier.assignArrays();
  for (auto [region, draft] : zip(regions.list, drafts)) {
    storeOutputs(region, draft, carrier, structure.dominators);
    findOpenUses(region, draft);
    restoreInputs(region, draft, carrier);
    recordPositions(region, draft);
  }
  regions.shared = {regions.position};
  append_range(regions.shared, make_second_range(carrier.shared()));
  return std::move(regions);
}

} // namespace

Regions splitIntoRegions(Function &kernel, Passes &passes, Scratch &scratch, bool analyze) {
  // Canonical form may drop blocks that can't be reached, and later only splits edges and blocks' ends.
  passes.canonicalize(kernel);
  const auto barriers = to_vector(make_pointer_range(make_filter_range(instructions(kernel), builtins::isBarrier)));
  if (barriers.empty()) return {.list = {{.function = &kernel, .mayReturn = true}}};

  Splitter splitter(kernel, scratch);
  splitter.markStarts(barriers);
  passes.canonicalize(kernel);
  Regions regions = splitter.split(Structure(kernel, passes), analyze);
  passes.forget();
  return regions;
}

} // namespace weft::jit
