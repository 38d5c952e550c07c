#include "jit/regions/GroupFunction.h"

#include "jit/regions/Collectives.h"
#include "jit/regions/TileLoops.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// LLVM's time grows faster than a function's size, so beyond this each region gets a function of its own.
constexpr size_t maxRegionsInline = 24;

/// The extractor goes through all users of each value that enters, so each body gets copies that only it uses.
void copyInputs(ArrayRef<BasicBlock *> blocks) {
  const SmallPtrSet<const BasicBlock *, 16> inside(from_range, blocks);
  IRBuilder<> builder(blocks[0]->getSinglePredecessor()->getTerminator());
  DenseMap<Value *, Value *> copies;
  for (BasicBlock *block : blocks)
    for (Instruction &instruction : *block)
      for (Use &use : instruction.operands()) {
        const auto *source = dyn_cast<Instruction>(use);
        if (source ? inside.contains(source->getParent()) : !isa<Argument>(use)) continue;
        Value *&copy = copies[use];
        use = copy = copy ? copy : builder.CreateFreeze(use);
      }
}

void outline(ArrayRef<SmallVector<BasicBlock *>> bodies) {
  for_each(bodies, copyInputs);
  const CodeExtractorAnalysisCache cache(*bodies[0][0]->getParent());
  for (const SmallVector<BasicBlock *> &blocks : bodies) CodeExtractor(blocks).extractCodeRegion(cache);
}

Function *declareEntry(Function &kernel) {
  LLVMContext &context = kernel.getContext();
  Type *pointer = PointerType::getUnqual(context);
  Type *index = Type::getInt64Ty(context);
  auto *type = FunctionType::get(Type::getVoidTy(context), {pointer, pointer, pointer, index, index}, false);
  Function *entry = Function::Create(type, GlobalValue::ExternalLinkage, "", kernel.getParent());
  entry->takeName(&kernel);
  entry->setAttributes(AttributeList::get(context, kernel.getAttributes().getFnAttrs(), {}, {}));
  for (const auto [argument, name] : zip(entry->args(), std::array{"arguments", "launch", "scratch", "first", "end"})) {
    argument.setName(name);
    if (argument.getType() == pointer) argument.addAttr(Attribute::NoAlias);
  }
  return entry;
}

/// To a debugger, the group function is the kernel whose lines it has got.
void adoptSourceLines(Function &entry) {
  for (const Instruction &instruction : instructions(entry))
    if (const DILocation *location = instruction.getDebugLoc())
      return entry.setSubprogram(location->getInlinedAtScope()->getSubprogram());
}

/// Leads a group from region to region.
class Driver {
public:
  Driver(IRBuilderBase &builder, GroupState &state, const Regions &regions, std::span<const Plan> plans, bool linear)
      : builder(builder), state(state), regions(regions), plans(plans), linear(linear) {}

  void emit() {
    for (size_t index = 0; index < regions.list.size(); ++index)
      starts.push_back(appendBlock(builder, "region" + Twine(index)));
    done = appendBlock(builder, "done");
    dispatch = regions.positions ? appendBlock(builder, "dispatch") : nullptr;
    if (regions.positions) builder.CreateStore(builder.getInt64(0), regions.position.current);
    builder.CreateBr(starts[0]);

    for (const auto [region, plan, start] : zip(regions.list, plans, starts)) {
      builder.SetInsertPoint(start);
      if (region.collective)
        emitCollective(builder, state, *region.collective, regions.positions, load(regions.position.current));
      BasicBlock *first = startBlock("work");
      emitTileLoops(builder, state, *region.function, plan, linear);
      bodies.emplace_back(make_pointer_range(make_range(first->getIterator(), startBlock("work.end")->getIterator())));
      for (const SharedValue &output : region.outputs) builder.CreateStore(load(output.next), output.current);
      leave(region);
    }
    if (dispatch) emitDispatch();
    builder.SetInsertPoint(done);
  }

  /// The blocks of each region's loops.
  std::vector<SmallVector<BasicBlock *>> bodies;

private:
  BasicBlock *startBlock(const Twine &name) {
    builder.SetInsertPoint(builder.CreateBr(appendBlock(builder, name))->getSuccessor(0));
    return builder.GetInsertBlock();
  }

  Value *load(GlobalVariable *variable) { return builder.CreateLoad(variable->getValueType(), variable); }

  void leave(const Region &region) {
    if (dispatch) return void(builder.CreateBr(dispatch));
    ArrayRef<unsigned> others = region.successors;
    BasicBlock *otherwise = region.mayReturn || others.empty() ? done : starts[others.consume_back()];
    if (others.empty()) return void(builder.CreateBr(otherwise));
    SwitchInst *choice = builder.CreateSwitch(load(regions.position.next), otherwise);
    for (const unsigned index : others) choice->addCase(builder.getInt64(index), starts[index]);
  }

  /// Those who have passed the fewest barriers go first, so nobody passes one before all have reached one.
  void emitDispatch() {
    builder.SetInsertPoint(dispatch);
    Value *earliest = emitEarliestPosition(builder, state, *regions.positions);
    builder.CreateStore(earliest, regions.position.current);
    Value *index = builder.CreateURem(earliest, builder.getInt64(starts.size()));
    Value *allDone = builder.CreateICmpEQ(earliest, builder.getInt64(Regions::finished));
    SwitchInst *choice = builder.CreateSwitch(builder.CreateSelect(allDone, earliest, index), done);
    for (size_t region = 1; region < starts.size(); ++region) choice->addCase(builder.getInt64(region), starts[region]);
  }

  IRBuilderBase &builder;
  GroupState &state;
  const Regions &regions;
  std::span<const Plan> plans;
  bool linear;
  SmallVector<BasicBlock *> starts;
  BasicBlock *done = nullptr;
  BasicBlock *dispatch = nullptr;
};

} // namespace

GroupFunction buildGroupFunction(Function &kernel, const abi::KernelInfo &info, const Variant &variant,
                                 const SplitKernel &split, std::span<const Plan> plans, Passes &passes) {
  const Regions &regions = split.regions;
  const Scratch &scratch = split.scratch;
  Function *entry = declareEntry(kernel);
  IRBuilder<> builder(BasicBlock::Create(kernel.getContext(), "entry", entry));
  const unsigned slots = regions.list.size() == 1 ? plans[0].slots() : 0;
  GroupState state(builder, kernel, info, variant, scratch, slots);
  for (const Tally &tally : split.tallies) emitClearing(builder, state, tally);
  Driver driver(builder, state, regions, plans, split.linear);
  state.forEachGroup([&] { driver.emit(); });
  for (const Tally &tally : split.tallies) emitFlush(builder, state, tally);
  if (split.streams) builder.CreateFence(AtomicOrdering::SequentiallyConsistent);
  builder.CreateRetVoid();

  for (const SharedValue &shared : regions.shared)
    for (GlobalVariable *standIn : {shared.current, shared.next})
      standIn->replaceUsesWithIf(createVariable(builder, standIn->getValueType(), standIn->getName()),
                                 [&](Use &use) { return cast<Instruction>(use.getUser())->getFunction() == entry; });
  adoptSourceLines(*entry);
  passes.run(*entry, "mem2reg");
  if (regions.list.size() > maxRegionsInline) outline(driver.bodies);
  return {entry,
          {.fixedBytes = 2 * Scratch::margin + scratch.localVariableBytes + slots * scratch.bytesPerSlot,
           .bytesPerItem = slots == 0 ? scratch.bytesPerSlot : 0}};
}

} // namespace weft::jit
