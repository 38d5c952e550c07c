#include "jit/vectorizer/Cost.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/RarePaths.h"
#include "jit/regions/Scratch.h"
#include "jit/vectorizer/LaneByLane.h"
#include "jit/vectorizer/Spills.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace weft::jit {
namespace {

// In cycles, as on a core that starts two vector or three scalar operations in each.
constexpr double vectorOperation = 0.5;
constexpr double scalarOperation = 0.3;
constexpr double tileOverhead = 3;
constexpr double cacheMiss = 6; ///< What others that are under way don't hide of one.
constexpr double assumedTrips = 32;
constexpr double deepChain = 60; ///< As long as that of a math function.

bool isDivision(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return instruction.getOpcode() == Instruction::FDiv || (call && call->getIntrinsicID() == Intrinsic::sqrt) ||
         (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1)));
}

/// What an update costs beyond a plain one, if other threads can see it.
double lockedCycles(const Instruction &instruction) {
  return getAtomicSyncScopeID(&instruction).value_or(SyncScope::SingleThread) == SyncScope::SingleThread ? 0 : 20;
}

double latencyOf(const Instruction &instruction) {
  if (isDivision(instruction)) return 12;
  if (isa<PHINode, FreezeInst, GetElementPtrInst>(instruction)) return 0;
  return instruction.getType()->isFloatingPointTy() || isa<LoadInst, FCmpInst>(instruction) ? 4 : 1.5;
}

/// The blocks of one loop, without those of the loops in it. The blocks outside all loops are a body too.
struct Body {
  const Loop *loop = nullptr;
  SmallVector<const BasicBlock *> blocks;
  double frequency = 1; ///< How often it runs for each time that the region does.
};

/// Rare paths are left out.
SmallVector<Body> bodiesOf(const Structure &region) {
  const BlockSet rare = findRareBlocks(*region.dominators.getRootNode());
  MapVector<const Loop *, Body> bodies;
  for (const BasicBlock *block : region.order.blocks())
    if (!rare.contains(block)) bodies[region.loops.getLoopFor(block)].blocks.push_back(block);
  for (auto &[loop, body] : bodies) {
    if (!loop) continue;
    body.loop = loop;
    // What follows a coherent copy of itself has only the ragged iterations left.
    const BasicBlock *before = loop->getLoopPreheader()->getSinglePredecessor();
    const BasicBlock *copy = before ? before->getSinglePredecessor() : nullptr;
    const unsigned trips =
        copy && any_of(*copy, builtins::isHoldsSurely) ? 1 : region.evolution.getSmallConstantTripCount(loop);
    body.frequency = bodies.lookup(loop->getParentLoop()).frequency * (trips ? trips : assumedTrips);
  }
  return to_vector(make_second_range(bodies));
}

using Latency = function_ref<double(const Instruction &)>;

/// When each instruction's result is ready. With a `start`, only the chains that begin there count.
DenseMap<const Value *, double> findChains(const Body &body, Latency latency, const PHINode *start) {
  DenseMap<const Value *, double> ready;
  if (start) ready[start] = 0;
  for (const BasicBlock *block : body.blocks)
    for (const Instruction &instruction : *block) {
      std::optional<double> latest = start ? std::nullopt : std::optional(0.0);
      for (const Value *operand : instruction.operand_values())
        if (ready.contains(operand)) latest = std::max(latest.value_or(0), ready.at(operand));
      if (latest && &instruction != start) ready[&instruction] = *latest + latency(instruction);
    }
  return ready;
}

/// Out-of-order execution overlaps a chain with the next tile or iteration, but only so far, and not at all one that
/// leads from an iteration to the next.
double cyclesOf(const Body &body, double work, Latency latency, abi::CpuLevel cpu) {
  constexpr size_t maxPhis = 8;
  constexpr double windowCycles = 150;
  const double overlap = std::clamp(windowCycles / work, 1.3, 3.0);
  double stall = 0, total = 0;
  for (const auto &[value, ready] : findChains(body, latency, nullptr)) {
    stall = std::max(stall, ready / overlap);
    if (value->getType()->isFloatingPointTy() && !isa<LoadInst>(value)) total += latency(*cast<Instruction>(value));
  }
  // The scheduler doesn't see far enough to overlap long chains that follow each other.
  if (cpu == abi::CpuLevel::Avx512 || stall * overlap > deepChain) stall = std::max(stall, total / 4);
  if (body.loop)
    for (const auto [index, phi] : zip(seq(maxPhis), body.loop->getHeader()->phis()))
      stall = std::max(stall,
                       findChains(body, latency, &phi).lookup(phi.getIncomingValueForBlock(body.loop->getLoopLatch())));
  // More units can work on short vectors, so more of them stand idle.
  if (cpu != abi::CpuLevel::Avx512) stall *= 1.6;
  return body.frequency * std::sqrt(std::hypot(work * work, stall * stall));
}

class Estimator {
public:
  explicit Estimator(const TileCode &code) : code(code), tile(code.tile), shapes(code.shapes), region(code.region) {}

  Cost run() const {
    Cost cost{tileOverhead + scalarOperation * 3 * shapes.entryAssumptions().size()};
    const Spills spills(code);
    for (const Body &body : bodiesOf(region)) {
      const bool isDeep =
          any_of(findChains(body, latencyOf, nullptr), [](auto chain) { return chain.second > deepChain; });
      double total = 0;
      for (const BasicBlock *block : body.blocks) {
        double work = 0;
        for (const Instruction &instruction : *block) work += workOf(instruction);
        cost.size += sizeOf(*block);
        total += work + spills.cyclesIn(*block, work, isDeep);
      }
      const auto latency = [&](const Instruction &instruction) {
        if (isGather(instruction)) return 4.0 * tile.lanes;
        return isScattered(instruction) ? 24 : latencyOf(instruction);
      };
      cost.cycles += cyclesOf(body, total, latency, code.cpu) * idleFactor(*body.blocks[0]);
    }
    cost.cycles /= tile.items();
    return cost;
  }

private:
  bool isScattered(const Instruction &instruction) const {
    const auto access = code.accesses.find(&instruction);
    return access != code.accesses.end() && access->second.kind == Access::Kind::Scattered;
  }

  bool isGather(const Instruction &instruction) const {
    return isScattered(instruction) && code.accesses.at(&instruction).shortcut == Shortcut::None;
  }

  double sizeOf(const BasicBlock &block) const {
    double size = 0;
    for (const Instruction &instruction : block)
      size += isGather(instruction) ? 4 * tile.parts()
                                    : std::min(workOf(instruction) / vectorOperation, 8.0 * tile.parts());
    return size;
  }

  double workOf(const Access &access) const {
    const double members = access.set.members.size();
    const double vectors = code.vectorsFor(getLoadStoreType(access.set.members[0].access));
    const double perAccess = isa<StoreInst>(access.set.members[0].access) ? 2 * vectorOperation : vectorOperation;
    // The prefetcher follows only so many streams.
    const Shape &address = shapes[getLoadStorePointerOperand(access.set.members[0].access)];
    const double streams =
        std::abs(address.stride[X].value_or(0)) >= 512 ? std::max(1.0, std::sqrt(tile.width() / 16.0)) : 1;
    const double shuffled = code.records.contains(access.set.members[0].access) ? 0 : members;
    switch (access.kind) {
    case Access::Kind::Scalar: return vectorOperation;
    case Access::Kind::Exchanged:
    case Access::Kind::Reversed: return vectors * (perAccess + vectorOperation);
    case Access::Kind::Dense: {
      const double stride = *elementStride(shapes, *access.set.members[0].access);
      return vectors * (stride * perAccess + shuffled * std::log2(stride) * vectorOperation);
    }
    case Access::Kind::Blocks:
      return streams * (tile.lanes * perAccess + vectors * shuffled * std::log2(members) * vectorOperation);
    case Access::Kind::Columns:
      return tile.lanes * perAccess / tile.rows + vectors * std::log2(tile.rows) * vectorOperation;
    default:
      return access.shortcut == Shortcut::None ? streams * 3 * tile.lanes * perAccess : 8 * vectors + 2 * perAccess;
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
    case TileCode::Method::LaneByLane:
      if (isCombinedUpdate(instruction, shapes)) return lockedCycles(instruction) + 4 * parts;
      return parts * (isContiguousUpdate(instruction, shapes) ? 4 : tile.lanes * (4 + lockedCycles(instruction)));
    default: break;
    }
    if (shape.hasScalarForm()) return scalarOperation * (shape.stride[Y] ? 1 : tile.rows) * (shape.conditional ? 3 : 1);
    Type *type = isa<CmpInst>(instruction) ? instruction.getOperand(0)->getType() : instruction.getType();
    return parts * code.vectorsFor(type) * (isDivision(instruction) ? 4 : vectorOperation);
  }

  /// In a loop that lanes leave one by one, a tile goes on until its slowest is done.
  double idleFactor(const BasicBlock &block) const {
    double factor = 1;
    for (const Loop *loop = region.loops.getLoopFor(&block); loop; loop = loop->getParentLoop()) {
      SmallVector<BasicBlock *> exiting;
      loop->getExitingBlocks(exiting);
      if (any_of(exiting, [&](const BasicBlock *from) { return dependsOnData(*from); }))
        factor *= 1 + (keepsStack(*loop) ? 0.4 : 0.1) * std::log2(tile.items()) + 0.005 * (tile.width() + tile.rows);
    }
    return factor;
  }

  /// That is a search of a tree, whose length differs far more between lanes than other loops' does.
  bool keepsStack(const Loop &loop) const {
    return any_of(code.accesses, [&](const auto &entry) {
      return isa<StoreInst>(entry.first) && isGather(*entry.first) && loop.contains(entry.first) &&
             isInScratch(entry.first->getOperand(1));
    });
  }

  /// A bound on a linear value lets lanes go at nearly the same time, and any other test doesn't.
  bool dependsOnData(const BasicBlock &exiting) const {
    if (!shapes.hasDivergentBranch(&exiting)) return false;
    const auto *test = dyn_cast<ICmpInst>(exiting.getTerminator()->getOperand(0));
    return !test || any_of(test->operands(), [&](const Use &operand) { return !shapes[operand].hasScalarForm(); });
  }

  const TileCode &code;
  const Tile &tile;
  const Shapes &shapes;
  const Structure &region;
};

double scalarWorkOf(const Instruction &instruction, abi::CpuLevel cpu) {
  // Address arithmetic mostly folds into the accesses.
  if (isa<PHINode, GetElementPtrInst>(instruction)) return 0;
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return scalarOperation + 2 + lockedCycles(instruction);
  const Type *type = (isa<StoreInst>(instruction) ? instruction.getOperand(0) : &instruction)->getType();
  if (!type->isVectorTy()) return isa<SExtInst, ZExtInst>(instruction) ? 0 : scalarOperation;
  const double registers = std::ceil(double(type->getPrimitiveSizeInBits()) / abi::vectorBits(cpu));
  return isa<InsertElementInst>(instruction) ? vectorOperation
                                             : registers * (isDivision(instruction) ? 4 : vectorOperation);
}

/// Whether neighbouring work-items load the rest of the cache line, as in a grid-stride loop. One that runs its whole
/// loop alone gets a new line in each turn.
bool leavesLineToOthers(const Instruction &instruction, const Loop &loop, const TileCode &vector) {
  const auto *load = dyn_cast<LoadInst>(&instruction);
  const auto access = vector.accesses.find(load);
  return access != vector.accesses.end() && access->second.kind == Access::Kind::Dense &&
         !loop.isLoopInvariant(load->getPointerOperand()) && !isInScratch(load->getPointerOperand());
}

} // namespace

Cost estimateCost(const TileCode &code) { return Estimator(code).run(); }

Cost estimateScalarCost(const Structure &item, const TileCode &vector) {
  // The two have the same loops.
  const SmallVector<Body> bodies = bodiesOf(item), originals = bodiesOf(vector.region);
  Cost cost{tileOverhead};
  for (const auto [body, original] : zip(bodies, originals)) {
    double work = 0;
    for (const BasicBlock *block : body.blocks)
      for (const Instruction &each : *block) work += scalarWorkOf(each, vector.cpu);
    for (const BasicBlock *block : original.blocks)
      for (const Instruction &each : *block)
        work += original.loop && leavesLineToOthers(each, *original.loop, vector) ? cacheMiss : 0;
    cost.cycles += cyclesOf(body, work, latencyOf, vector.cpu);
  }
  return cost;
}

} // namespace weft::jit
