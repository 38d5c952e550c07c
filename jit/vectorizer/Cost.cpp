#include "jit/vectorizer/Cost.h"

#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace weft::jit {
namespace {

// In cycles, as on a core that starts two vector or three scalar operations in each.
constexpr double vectorOperation = 0.5;
constexpr double scalarOperation = 0.3;
constexpr double spill = 1;
constexpr double tileOverhead = 3;
constexpr double assumedTrips = 32;

double latencyOf(const Instruction &instruction) {
  if (instruction.getOpcode() == Instruction::FDiv || instruction.isIntDivRem()) return 12;
  if (isa<PHINode, FreezeInst>(instruction)) return 0;
  return instruction.getType()->isFloatingPointTy() || isa<LoadInst, FCmpInst>(instruction) ? 4 : 1;
}

/// How often a block runs for each time that the region does.
double frequencyOf(const BasicBlock &block, const Structure &region) {
  double frequency = 1;
  for (const Loop *loop = region.loops.getLoopFor(&block); loop; loop = loop->getParentLoop()) {
    const unsigned trips = region.evolution.getSmallConstantTripCount(loop);
    frequency *= trips ? trips : assumedTrips;
  }
  return frequency;
}

/// The longest chain of dependent instructions in a block, and the longest that feeds the loop's next iteration.
struct Chains {
  double longest = 0;
  double carried = 0;
};

Chains findChains(const BasicBlock &block, const Structure &region) {
  const Loop *loop = region.loops.getLoopFor(&block);
  DenseMap<const Value *, Chains> ready;
  Chains result;
  for (const Instruction &instruction : block) {
    Chains own;
    for (const Value *operand : instruction.operand_values()) {
      const auto *source = dyn_cast<Instruction>(operand);
      const Chains before = ready.lookup(operand);
      const bool fromLoop = loop && source && source->getParent() != &block && loop->contains(source);
      own = {std::max(own.longest, before.longest), std::max({own.carried, before.carried, fromLoop ? 0.1 : 0})};
    }
    own.longest += latencyOf(instruction);
    if (own.carried > 0 && !isa<LoadInst>(instruction))
      own.carried += latencyOf(instruction);
    else
      own.carried = loop && isa<PHINode>(instruction) ? 0.1 : 0;
    ready[&instruction] = own;
    result = {std::max(result.longest, own.longest), std::max(result.carried, own.carried)};
  }
  return result;
}

/// Out-of-order execution overlaps a chain with the next tile or iteration, but only so far, and never a carried one.
double blockCycles(double work, const BasicBlock &block, const Structure &region) {
  const Chains chains = findChains(block, region);
  return std::hypot(work, std::max(chains.carried, chains.longest / 3));
}

class Estimator {
public:
  explicit Estimator(const TileCode &code) : code(code), tile(code.tile), shapes(code.shapes), region(code.region) {}

  Cost run() const {
    Cost cost{tileOverhead + scalarOperation * 3 * shapes.entryAssumptions().size()};
    const std::vector<double> pressures = findPressures();
    for (const auto [block, pressure] : zip(region.order.blocks(), pressures)) {
      double work = 0;
      for (const Instruction &instruction : *block) work += workOf(instruction);
      cost.size += work / vectorOperation;
      const double registers = code.cpu == abi::CpuLevel::Avx512 ? 30 : 14;
      if (pressure > registers)
        work += std::min(work, spill * (pressure - registers) + work * (1 - registers / pressure));
      cost.cycles += frequencyOf(*block, region) * blockCycles(work, *block, region) * idleFactor(*block);
    }
    cost.cycles /= tile.items();
    return cost;
  }

private:
  double vectorsOf(Type *type) const {
    const uint64_t bits = type->isSized() ? region.function.getDataLayout().getTypeSizeInBits(type) : 32;
    return std::max(1.0, double(bits) * tile.lanes / abi::vectorBits(code.cpu));
  }

  double registersOf(const Value &value) const {
    const Shape &shape = shapes[&value];
    const bool isMask = value.getType()->isIntegerTy(1) && code.cpu == abi::CpuLevel::Avx512;
    if (isMask || value.getType()->isVoidTy() || (shape.hasScalarForm() && !value.getType()->isFloatingPointTy()))
      return 0;
    return shape.hasScalarForm() ? 1 : partsOf(tile, shape).size() * vectorsOf(value.getType());
  }

  double workOf(const Access &access) const {
    const double members = access.set.members.size();
    const double vectors = vectorsOf(getLoadStoreType(access.set.members[0].access));
    const double perAccess = isa<StoreInst>(access.set.members[0].access) ? 2 * vectorOperation : vectorOperation;
    switch (access.kind) {
    case Access::Kind::Scalar: return vectorOperation;
    case Access::Kind::Reversed: return vectors * (perAccess + vectorOperation);
    case Access::Kind::Dense: {
      const double stride = *elementStride(shapes, *access.set.members[0].access);
      return vectors * (stride * perAccess + members * std::log2(stride) * vectorOperation);
    }
    case Access::Kind::Blocks: return tile.lanes * perAccess + vectors * members * std::log2(members) * vectorOperation;
    case Access::Kind::Columns:
      return tile.lanes * perAccess / tile.rows + vectors * std::log2(tile.rows) * vectorOperation;
    default: return 3 * tile.lanes * perAccess;
    }
  }

  double workOf(const Instruction &instruction) const {
    const Shape &shape = shapes[&instruction];
    const double parts = partsOf(tile, shape).size();
    if (instruction.isTerminator())
      return shapes.hasDivergentBranch(instruction.getParent()) ? 3 * vectorOperation * tile.parts() : scalarOperation;
    if (isa<PHINode>(instruction))
      return shapes.deferrals().isDivergentJoin(instruction.getParent()) ? parts * vectorOperation : 0;

    switch (code.methodFor(instruction)) {
    case TileCode::Method::Dropped: return 0;
    case TileCode::Method::Access: return parts * workOf(code.accesses.at(&instruction));
    case TileCode::Method::LaneByLane: return parts * tile.lanes * 2;
    default: break;
    }
    if (shape.hasScalarForm()) return scalarOperation * (shape.stride[Y] ? 1 : tile.rows) * (shape.conditional ? 3 : 1);
    Type *type = isa<CmpInst>(instruction) ? instruction.getOperand(0)->getType() : instruction.getType();
    return parts * vectorsOf(type) * (latencyOf(instruction) > 4 ? 5 : vectorOperation);
  }

  /// In a loop that lanes leave one by one, a tile goes on until its slowest is done.
  double idleFactor(const BasicBlock &block) const {
    double factor = 1;
    for (const Loop *loop = region.loops.getLoopFor(&block); loop; loop = loop->getParentLoop()) {
      SmallVector<BasicBlock *> exiting;
      loop->getExitingBlocks(exiting);
      if (any_of(exiting, [&](const BasicBlock *from) { return dependsOnData(*from); }))
        factor *= 1 + 0.1 * std::log2(tile.items()) + 0.002 * (tile.width() + tile.rows);
    }
    return factor;
  }

  /// A bound on a linear value lets lanes go at nearly the same time, and any other test doesn't.
  bool dependsOnData(const BasicBlock &exiting) const {
    if (!shapes.hasDivergentBranch(&exiting)) return false;
    const auto *test = dyn_cast<ICmpInst>(exiting.getTerminator()->getOperand(0));
    return !test || any_of(test->operands(), [&](const Use &operand) { return !shapes[operand].hasScalarForm(); });
  }

  /// The most registers that are live in each block. A value counts from its definition to its last use in the order.
  /// One from outside a loop doesn't count within it, since to reload it costs no more than an operand in memory does.
  std::vector<double> findPressures() const {
    DenseMap<const Value *, const Instruction *> lastUse;
    for (const BasicBlock *block : region.order.blocks())
      for (const Instruction &user : *block) {
        const Instruction *place = isa<PHINode>(user) ? nullptr : &user;
        for (const Use &operand : user.operands()) {
          const auto *source = dyn_cast<Instruction>(operand);
          if (!source) continue;
          const Instruction *end = place ? place : cast<PHINode>(user).getIncomingBlock(operand)->getTerminator();
          const Instruction *&known = lastUse[source];
          if (!known || region.order.positionOf(known->getParent()) <= region.order.positionOf(end->getParent()))
            known = end;
        }
      }
    DenseMap<const Instruction *, SmallVector<const Instruction *, 2>> freed;
    for (const auto &[value, end] : lastUse) freed[end].push_back(cast<Instruction>(value));

    std::vector<double> pressures;
    DenseMap<const Loop *, double> live;
    for (const BasicBlock *block : region.order.blocks()) {
      const Loop *loop = region.loops.getLoopFor(block);
      double &most = pressures.emplace_back();
      for (const Instruction &instruction : *block) {
        for (const Instruction *value : freed.lookup(&instruction))
          live[region.loops.getLoopFor(value->getParent())] -= registersOf(*value);
        if (!instruction.use_empty()) live[loop] += registersOf(instruction);
        most = std::max(most, live[loop]);
      }
      if (code.cpu != abi::CpuLevel::Avx512 && !shapes.deferrals().at(block).empty()) most += tile.parts();
    }
    return pressures;
  }

  const TileCode &code;
  const Tile &tile;
  const Shapes &shapes;
  const Structure &region;
};

} // namespace

Cost estimateCost(const TileCode &code) { return Estimator(code).run(); }

Cost estimateScalarCost(const Structure &region) {
  Cost cost{tileOverhead};
  for (const BasicBlock *block : region.order.blocks()) {
    // Address arithmetic mostly folds into the accesses.
    const double count = count_if(
        *block, [](const Instruction &each) { return !isa<PHINode, GetElementPtrInst, SExtInst, ZExtInst>(each); });
    cost.size += count;
    cost.cycles += frequencyOf(*block, region) * blockCycles(count * scalarOperation, *block, region);
  }
  return cost;
}

} // namespace weft::jit
