#include "jit/vectorizer/Plan.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Polling.h"
#include "jit/vectorizer/Cost.h"
#include "weft/Error.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr unsigned maxParts = 16;
constexpr unsigned maxTileWidth = 128;
/// In instructions, for a tile of more than one part.
constexpr double sizeBudget = 5000;
constexpr uint64_t privateBudget = 256 << 10;
/// A larger tile takes longer to compile and leaves more to the edge, so it has to be better by this much.
constexpr double requiredGain = 0.94;
/// The estimates for a tile and for single work-items can be this far apart, and still the wrong way round.
constexpr double closeCall = 4;

/// The lanes of a vector of 32-bit values, or fewer if the rows are shorter than that.
unsigned nativeLanes(const PlanContext &context) {
  return std::clamp<uint64_t>(bit_ceil(context.extent[X].value_or(64)), 4, abi::vectorBits(context.cpu) / 32);
}

class Planner {
public:
  Planner(const Candidate &candidate, const PlanContext &context, bool takesRival)
      : region(*candidate.region), packed(candidate.packed), aliases(*candidate.aliases), context(context),
        takesRival(takesRival) {}

  Plan run() const {
    const bool meets = any_of(instructions(region.function), builtins::isSubGroupMeeting);
    if (!meets && context.width == 1) return {.declined = "the width is 1"};
    if (!meets && pollsMemory(region.function))
      return {.declined = "a loop may wait for another work-item", .obstacle = firstPoll()};

    const unsigned lanes = meets           ? context.subGroupSize
                           : context.width ? std::min(context.width, nativeLanes(context))
                                           : nativeLanes(context);
    Plan plan{.edge = codeFor({.lanes = lanes})};
    if (const Instruction *obstacle = plan.edge->findObstacle()) {
      std::string why = std::string("no vector holds the values of a '") + obstacle->getOpcodeName() + "' instruction";
      if (meets) throw Error(Error::Kind::Unsupported, "sub-group operations need vectors, but " + why);
      return {.declined = std::move(why), .obstacle = obstacle};
    }

    if (meets)
      plan.main = context.hot && context.width != 1 ? codeFor({.lanes = lanes, .speculative = true}) : nullptr;
    else if (context.width)
      plan.main = codeFor({.lanes = lanes, .columns = context.width / lanes, .speculative = true});
    else if (context.hot && !chooseMainTile(plan))
      return {.declined = plan.packed ? "vectors within each are faster" : "vectors would be slower",
              .slower = std::move(plan.main),
              .packed = plan.packed,
              .cycles = plan.cycles,
              .hasRival = plan.hasRival};

    if (plan.main && coverage(plan.main->tile) == 1 && context.extentIsExact &&
        plan.main->shapes.entryAssumptions().empty())
      plan.edge.reset();
    return plan;
  }

private:
  const Instruction *firstPoll() const {
    for (const Instruction &access : instructions(region.function))
      if ((access.isAtomic() || access.isVolatile()) && !access.use_empty() &&
          region.loops.getLoopFor(access.getParent()))
        return &access;
    return nullptr;
  }

  std::unique_ptr<TileCode> codeFor(Tile tile) const {
    for (const Axis axis : axes) tile.repeats[axis] = context.extent[axis].value_or(UINT64_MAX) > tile.extent(axis);
    tile.slotPitch = context.slotsByGroup ? context.extent[X].value_or(0) : tile.width();
    return std::make_unique<TileCode>(region, tile, context.cpu,
                                      context.width == 1 ? Effort{} : Effort{&aliases, context.hot});
  }

  /// The share of a group that whole tiles cover.
  double coverage(const Tile &tile) const {
    double share = 1;
    for (const Axis axis : axes) {
      const uint64_t extent = context.extent[axis].value_or(axis == X ? 256 + tile.width() / 2 : 1);
      share *= double(alignDown(extent, tile.extent(axis))) / double(extent);
    }
    return share;
  }

  struct Choice {
    std::unique_ptr<TileCode> code;
    double ownCycles = 0;
    double cycles = 0; ///< With the share that is left to the edge.
  };

  /// False if the region is to run one work-item at a time after all.
  bool chooseMainTile(Plan &plan) const {
    const Cost edge = estimateCost(*plan.edge);
    if (edge.size >= 2 * sizeBudget) return true;
    Choice best;
    const unsigned lanes = plan.edge->tile.lanes;
    tryTiles(lanes, edge.cycles, best);
    // Small integers need more lanes to fill a vector.
    const unsigned fullest = abi::vectorBits(context.cpu) / 8 / narrowestRun(*best.code);
    for (unsigned wide = 2 * lanes; wide <= fullest && lanes >= 8; wide *= 2) tryTiles(wide, edge.cycles, best);
    plan.main = std::move(best.code);
    plan.border = chooseBorder(*plan.main, best.cycles, edge.cycles);

    const double plain = estimateScalarCost(region, *plan.main).cycles;
    const double single = packed ? std::min(plain, estimateScalarCost(*packed, *plan.main).cycles) : plain;
    if (single < plain) plan.packed = &packed->function;
    const double tiled = best.ownCycles * lanes / std::min<uint64_t>(lanes, context.extent[X].value_or(lanes));
    plan.cycles = std::min(tiled, single);
    plan.hasRival = std::max(tiled, single) < closeCall * plan.cycles;
    return (tiled <= single) != takesRival;
  }

  /// Null unless it would save much, as in a long loop over a small image, where one vector waits for its own results.
  std::unique_ptr<TileCode> chooseBorder(const TileCode &main, double cycles, double edgeCycles) const {
    constexpr double leastSaving = 0.12;
    const double share = coverage(main.tile) * main.shapes.shareOfMisfits();
    if (main.tile.parts() == 1 || share * edgeCycles < 2 * leastSaving * cycles) return nullptr;
    Tile tile = main.tile;
    tile.speculative = false;
    std::unique_ptr<TileCode> code = codeFor(tile);
    const Cost cost = estimateCost(*code);
    return cost.size <= sizeBudget / 2 && share * (edgeCycles - cost.cycles) >= leastSaving * cycles ? std::move(code)
                                                                                                     : nullptr;
  }

  /// The smallest element that is loaded or stored as whole vectors, in bytes. Long vectors don't suit a region that
  /// takes them apart, so there it is 4.
  static uint64_t narrowestRun(const TileCode &code) {
    uint64_t size = 4;
    for (const auto &[instruction, access] : code.accesses) {
      if (access.kind == Access::Kind::Dense)
        size = std::min(size, accessSize(*instruction));
      else if (access.kind != Access::Kind::Scalar)
        return 4;
    }
    return size;
  }

  void tryTiles(unsigned lanes, double edgeCycles, Choice &best) const {
    for (unsigned parts = 1; parts <= maxParts; parts *= 2) {
      bool fitsBudget = false;
      for (unsigned rows = 1; rows <= parts; rows *= 2) {
        const Tile tile{.lanes = lanes, .columns = parts / rows, .rows = rows, .speculative = true};
        const double covered = coverage(tile);
        if (best.code &&
            (covered == 0 || tile.width() > maxTileWidth || tile.items() * context.bytesPerSlot > privateBudget))
          continue;
        std::unique_ptr<TileCode> code = codeFor(tile);
        const Cost cost = estimateCost(*code);
        if (best.code && cost.size > sizeBudget) continue;
        fitsBudget = true;
        const double share = covered * (1 - code->shapes.shareOfMisfits());
        const double cycles = share * cost.cycles + (1 - share) * edgeCycles;
        if (!best.code || cycles <= requiredGain * best.cycles) best = {std::move(code), cost.cycles, cycles};
      }
      if (!fitsBudget) break;
    }
  }

  const Structure &region;
  const Structure *packed;
  AAResults &aliases;
  const PlanContext &context;
  bool takesRival;
};

} // namespace

std::vector<Plan> planRegions(ArrayRef<Candidate> regions, const PlanContext &context) {
  std::vector<Plan> plans;
  for (const Candidate &region : regions) plans.push_back(Planner(region, context, false).run());

  const auto heaviest = std::ranges::max_element(plans, {}, &Plan::cycles);
  if (context.isRival && heaviest->hasRival)
    *heaviest = Planner(regions[heaviest - plans.begin()], context, true).run();
  for (Plan &plan : plans) {
    plan.hasRival &= &plan == &*heaviest;
    plan.skipsIdleItems = context.hot && context.width != 1;
  }
  return plans;
}

} // namespace weft::jit
