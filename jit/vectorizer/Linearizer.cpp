#include "jit/vectorizer/Linearizer.h"

#include "jit/analysis/RarePaths.h"
#include "jit/vectorizer/Widen.h"

#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace weft::jit {
namespace {

class Linearizer {
public:
  Linearizer(const Structure &region, const Records &records, TileValues &values, const Mask &start)
      : region(region), order(region.order), records(records), values(values), builder(values.builder),
        tile(values.tile), deferrals(values.shapes.deferrals()), start(start), targets(order.end() + 1) {}

  void run(InstructionEmitter emitInstruction) {
    builder.CreateBr(entranceOf(0));
    for (BasicBlock *block : order.blocks()) {
      const Mask mask = enter(*block);
      for (Instruction &instruction : make_range(block->getFirstNonPHIIt(), std::prev(block->end())))
        emitInstruction(instruction, mask);
      leave(*block, mask);
    }
    moveTo(entranceOf(order.end()));
  }

private:
  using Variables = SmallVector<AllocaInst *, 4>;

  struct Target {
    BasicBlock *entrance = nullptr;
    BasicBlock *repeat = nullptr; ///< Where a loop's back edge goes.
    bool mayBeEmpty = false;      ///< The tile can come here though no lane does.
    Variables waiting;
  };

  BasicBlock *entranceOf(unsigned position) {
    BasicBlock *&entrance = targets[position].entrance;
    if (!entrance)
      entrance = appendBlock(builder, position == order.end() ? "tile.end" : order.blocks()[position]->getName());
    return entrance;
  }

  /// Keeps the blocks in the order in which they are filled.
  void moveTo(BasicBlock *block) {
    if (block != &block->getParent()->back()) block->moveAfter(&block->getParent()->back());
    builder.SetInsertPoint(block);
  }

  /// Where nothing is deferred, the lanes are those that the tile started with.
  bool needsOwnMask(const BasicBlock &block) const { return !deferrals.at(&block).empty(); }
  Value *everyLane() const { return Constant::getAllOnesValue(widenType(builder.getInt1Ty(), tile.lanes)); }

  /// Gives a block's variables a clean start, at the one place that comes before every edge to it.
  void declare(BasicBlock &block) {
    const auto create = [&](Constant *initial, const Twine &name) {
      AllocaInst *variable = createVariable(builder, initial->getType(), name);
      builder.CreateStore(initial, variable);
      return variable;
    };
    if (needsOwnMask(block))
      for (unsigned part = 0; part < tile.parts(); ++part)
        targets[order.positionOf(&block)].waiting.push_back(
            create(Constant::getNullValue(everyLane()->getType()), "mask"));
    for (PHINode &phi : block.phis()) {
      const Shape &shape = values.shapes[&phi];
      Type *type = shape.hasScalarForm() ? phi.getType() : widenType(phi.getType(), tile.lanes);
      for (size_t count = values.piecesOf(shape).size(); count > 0; --count)
        phis[&phi].push_back(create(PoisonValue::get(type), phi.getName()));
    }
  }

  Mask waitingLanes(const BasicBlock &block) {
    if (!needsOwnMask(block)) return start;
    const Variables &waiting = targets[order.positionOf(&block)].waiting;
    return {tile, Values(map_range(waiting, [&](AllocaInst *variable) { return loadVariable(builder, variable); }))};
  }

  /// A few harmless instructions take less time than a test that may be mispredicted. A loop can't be skipped from its
  /// header, though, since the masks of its exits are declared there.
  bool runsIfEmpty(const BasicBlock &block) const {
    constexpr size_t maxSize = 6;
    const BasicBlock *next = block.getSingleSuccessor();
    const auto isHarmless = [](const Instruction &each) {
      return isa<PHINode, BranchInst>(each) || (isWidenable(each) && !isa<CallInst>(each) && !each.isIntDivRem() &&
                                                each.getOpcode() != Instruction::FDiv);
    };
    return next && block.size() <= maxSize && all_of(block, isHarmless) && !isRarelyEntered(block) &&
           !region.loops.isLoopHeader(next) && !region.loops.isLoopHeader(&block) &&
           deferrals.next(&block, order.positionOf(next)) > order.positionOf(&block);
  }

  Mask enter(BasicBlock &block) {
    const unsigned position = order.positionOf(&block);
    Target &target = targets[position];
    moveTo(entranceOf(position));
    if (target.mayBeEmpty && needsOwnMask(block) && !runsIfEmpty(block)) {
      BasicBlock *body = appendBlock(builder, block.getName() + ".active");
      builder.CreateCondBr(waitingLanes(block).any(builder), body, destination(block, {}),
                           isRarelyEntered(block) ? MDBuilder(block.getContext()).createUnlikelyBranchWeights()
                                                  : nullptr);
      moveTo(body);
    }

    // Lanes that have left a loop keep waiting while it goes on.
    const Loop *loop = region.loops.isLoopHeader(&block) ? region.loops.getLoopFor(&block) : nullptr;
    const auto isAfterLoop = [&](const BasicBlock *child) { return loop && !loop->contains(child); };
    for (BasicBlock *child : make_filter_range(order.childrenOf(&block), isAfterLoop)) declare(*child);
    if (loop) {
      target.repeat = appendBlock(builder, block.getName() + ".loop");
      builder.CreateBr(target.repeat);
      moveTo(target.repeat);
    }
    for (BasicBlock *child : make_filter_range(order.childrenOf(&block), std::not_fn(isAfterLoop))) declare(*child);

    for (PHINode &phi : block.phis())
      for (const auto [part, variable] : zip(values.piecesOf(values.shapes[&phi]), phis[&phi]))
        values.define(&phi, part, loadVariable(builder, variable));
    return waitingLanes(block);
  }

  /// Where the tile goes when the active lanes go to `positions`.
  BasicBlock *destination(const BasicBlock &block, ArrayRef<unsigned> positions) {
    const unsigned next = deferrals.next(&block, positions);
    if (next <= order.positionOf(&block)) return targets[next].repeat;
    targets[next].mayBeEmpty |=
        positions != ArrayRef(next) || (targets[order.positionOf(&block)].mayBeEmpty && runsIfEmpty(block));
    return entranceOf(next);
  }

  void sendLanes(BasicBlock &from, BasicBlock &to, const Mask &lanes) {
    const bool othersWait = deferrals.isDeferredAt(&to, &from) && !lanes.isFull();
    for (PHINode &phi : to.phis()) {
      for (const auto [part, variable] : zip(values.piecesOf(values.shapes[&phi]), phis[&phi])) {
        Value *incoming = records.incoming(phi, from, values, part);
        builder.CreateStore(othersWait ? builder.CreateSelect(lanes[part], incoming, loadVariable(builder, variable))
                                       : incoming,
                            variable);
      }
    }
    for (const auto [part, variable] : zip(allParts(tile), targets[order.positionOf(&to)].waiting)) {
      Value *arriving = lanes.isFull() ? everyLane() : lanes[part];
      builder.CreateStore(othersWait ? builder.CreateOr(arriving, loadVariable(builder, variable)) : arriving,
                          variable);
    }
  }

  void takeEdge(BasicBlock &from, BasicBlock &to, const Mask &mask) {
    sendLanes(from, to, mask);
    builder.CreateBr(destination(from, order.positionOf(&to)));
  }

  void takeBothEdges(BranchInst &branch, const Mask &mask) {
    std::array<Values, 2> sides;
    for (const Part part : allParts(tile)) {
      Value *condition = values.vector(branch.getCondition(), part);
      for (const unsigned side : {0, 1}) {
        Value *taken = side == 0 ? condition : builder.CreateNot(condition);
        sides[side].push_back(mask.isFull() ? taken : builder.CreateLogicalAnd(mask[part], taken));
      }
    }
    BasicBlock &block = *branch.getParent();
    for (const unsigned side : {0, 1}) sendLanes(block, *branch.getSuccessor(side), {tile, sides[side]});
    builder.CreateBr(
        destination(block, {order.positionOf(branch.getSuccessor(0)), order.positionOf(branch.getSuccessor(1))}));
  }

  void leave(BasicBlock &block, const Mask &mask) {
    auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    if (!branch) return void(builder.CreateBr(destination(block, order.end())));
    if (branch->isUnconditional()) return takeEdge(block, *branch->getSuccessor(0), mask);
    if (values.shapes.hasDivergentBranch(&block)) return takeBothEdges(*branch, mask);

    const std::array edges = {appendBlock(builder, "then"), appendBlock(builder, "else")};
    builder.CreateCondBr(values.scalar(branch->getCondition(), 0), edges[0], edges[1],
                         branch->getMetadata(LLVMContext::MD_prof));
    for (const unsigned side : {0, 1}) {
      moveTo(edges[side]);
      takeEdge(block, *branch->getSuccessor(side), mask);
    }
  }

  const Structure &region;
  const BlockOrder &order;
  const Records &records;
  TileValues &values;
  IRBuilderBase &builder;
  const Tile &tile;
  const Deferrals &deferrals;
  const Mask &start;
  std::vector<Target> targets; ///< By position.
  DenseMap<const PHINode *, Variables> phis;
};

} // namespace

void linearize(const Structure &region, const Records &records, TileValues &values, const Mask &start,
               InstructionEmitter emitInstruction) {
  Linearizer(region, records, values, start).run(emitInstruction);
}

} // namespace weft::jit
