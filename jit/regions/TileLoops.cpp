#include "jit/regions/TileLoops.h"

#include "jit/regions/BusyItems.h"

#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::State;
using Id = std::array<Value *, 3>;

class TileLoops {
public:
  TileLoops(IRBuilderBase &builder, GroupState &state, Function &region, const Plan &plan, bool linear)
      : builder(builder), state(state), region(region), plan(plan), linear(linear),
        size(linear
                 ? Id{state.itemCount(), builder.getInt64(1), builder.getInt64(1)}
                 : Id{state.get(State::LocalSize, 0), state.get(State::LocalSize, 1), state.get(State::LocalSize, 2)}) {
  }

  void emit() {
    Value *zero = builder.getInt64(0);
    for (unsigned dimension = 0; plan.skipsIdleItems && dimension < (linear ? 1 : 3); ++dimension)
      busy[dimension] = countBusyItems(builder, state, region, {linear ? State::LinearId : State::LocalId, dimension},
                                       size[dimension]);
    emitLoop(builder, "z", zero, busy[2], 1, [&](Value *z) {
      const Id first = {zero, zero, z};
      if (plan.main)
        forEach(first, busy, plan.main->tile, [&](const Id &id) { emitTile(id); });
      else if (plan.edge)
        emitEdge(first, busy);
      else
        forEach(first, busy, {}, [&](const Id &id) { emitItem(id); });
    });
  }

private:
  void forEach(const Id &first, const Id &end, const Tile &tile, function_ref<void(const Id &)> body) {
    emitLoop(builder, "y", first[1], end[1], tile.rows, [&](Value *y) {
      emitLoop(builder, "x", first[0], end[0], tile.width(), [&](Value *x) { body({x, y, first[2]}); });
    });
  }

  bool divides(unsigned extent, Axis axis) const {
    const auto *known = dyn_cast<ConstantInt>(size[axis]);
    return extent == 1 || (known && known->getZExtValue() % extent == 0);
  }

  void emitTile(const Id &id) {
    const TileCode &code = *plan.main;
    state.setItem(id, linear);
    const auto origin = [&](Value *value) { return state.resolve(value); };
    TileValues values(builder, code.shapes, code.tile, origin);
    if (!plan.edge) return code.emit(values, Mask(code.tile), state.spare());

    Value *suits = values.testEntryAssumptions(), *isWhole = builder.getTrue();
    Id end = id;
    for (const Axis axis : axes) {
      end[axis] = builder.CreateAdd(id[axis], builder.getInt64(code.tile.extent(axis)));
      const bool fits = divides(code.tile.extent(axis), axis);
      if (!fits) isWhole = builder.CreateAnd(builder.CreateICmpULE(end[axis], size[axis]), isWhole);
      if (!fits || busy[axis] != size[axis])
        end[axis] = builder.CreateBinaryIntrinsic(Intrinsic::umin, end[axis], busy[axis]);
    }
    const auto emitBorder = [&] {
      TileValues own(builder, plan.border->shapes, plan.border->tile, origin);
      return plan.border->emit(own, Mask(code.tile), state.spare()), Values();
    };
    emitChoice(
        builder, "main", builder.CreateAnd(suits, isWhole),
        [&] { return code.emit(values, Mask(code.tile), state.spare()), Values(); },
        [&] {
          return emitChoice(builder, "border", plan.border ? isWhole : builder.getFalse(), emitBorder,
                            [&] { return emitEdge(id, end), Values(); });
        });
  }

  void emitEdge(const Id &first, const Id &end) {
    const TileCode &code = *plan.edge;
    const unsigned lanes = code.tile.lanes;
    forEach(first, end, code.tile, [&](const Id &id) {
      state.setItem(id, linear);
      Mask mask(code.tile);
      if (!divides(lanes, X)) {
        Value *left =
            builder.CreateBinaryIntrinsic(Intrinsic::umin, builder.CreateSub(size[0], id[0]), builder.getInt64(lanes));
        left = builder.CreateVectorSplat(lanes, builder.CreateTrunc(left, builder.getInt32Ty()));
        mask = {code.tile, {builder.CreateICmpSLT(builder.CreateStepVector(left->getType()), left)}};
      }
      const auto origin = [&](Value *value) { return state.resolve(value); };
      TileValues values(builder, code.shapes, code.tile, origin);
      code.emit(values, mask, state.spare());
    });
  }

  /// The region as it stands, with nothing of the vectorizer's in it.
  void emitItem(const Id &id) {
    state.setItem(id, linear);
    Function &item = plan.packed ? *plan.packed : region;
    ValueToValueMapTy copies;
    for (Argument &argument : item.args()) copies[&argument] = state.resolve(&argument);
    SmallVector<BasicBlock *> blocks;
    for (BasicBlock &block : item)
      copies[&block] = blocks.emplace_back(CloneBasicBlock(&block, copies, "", builder.GetInsertBlock()->getParent()));
    builder.CreateBr(blocks.front());
    builder.SetInsertPoint(appendBlock(builder, "item.end"));

    for (BasicBlock *block : blocks)
      for (Instruction &instruction : *block) {
        instruction.setMetadata(LLVMContext::MD_loop, nullptr);
        RemapInstruction(&instruction, copies, RF_NoModuleLevelChanges);
      }
    for (BasicBlock *block : blocks)
      for (Instruction &instruction : make_early_inc_range(*block)) {
        if (isa<ReturnInst>(instruction))
          BranchInst::Create(builder.GetInsertBlock(), instruction.getIterator());
        else if (builtins::asStateRead(&instruction))
          instruction.replaceAllUsesWith(state.resolve(&instruction));
        else if (builtins::isHoldsSurely(instruction))
          instruction.replaceAllUsesWith(
              IRBuilder<>(&instruction).CreateICmpEQ(instruction.getOperand(0), instruction.getOperand(1)));
        else
          continue;
        instruction.eraseFromParent();
      }
  }

  IRBuilderBase &builder;
  GroupState &state;
  Function &region;
  const Plan &plan;
  bool linear;
  Id size;
  Id busy = size; ///< The work-items beyond it have nothing to do.
};

} // namespace

void emitTileLoops(IRBuilderBase &builder, GroupState &state, Function &region, const Plan &plan, bool linear) {
  TileLoops(builder, state, region, plan, linear).emit();
}

} // namespace weft::jit
