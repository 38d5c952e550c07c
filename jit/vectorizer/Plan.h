#pragma once

#include "jit/vectorizer/TileCode.h"

#include <memory>

namespace weft::jit {

/// What planning knows beyond the region.
struct PlanContext {
  abi::CpuLevel cpu;
  unsigned width = 0; ///< This and the next two are as in Variant.
  bool hot = false;
  bool isRival = false;
  unsigned subGroupSize = 0;
  /// The largest box of work-items that the tiles are to cover, where it is known.
  std::array<std::optional<uint64_t>, 2> extent;
  bool extentIsExact = false; ///< No group is smaller.
  bool slotsByGroup = false;  ///< Private memory has a slot for each work-item of the group, not of the tile.
  uint64_t bytesPerSlot = 0;
};

/// Which work-items of a region run together. With neither tile, they run one at a time.
struct Plan {
  /// For whole tiles that pass the test of what it assumes.
  std::unique_ptr<TileCode> main;
  /// For whole tiles that fail it, where those are many. The same tile, with nothing assumed.
  std::unique_ptr<TileCode> border;
  /// One masked vector, for the rest. Null if there is no rest.
  std::unique_ptr<TileCode> edge;
  std::string declined;                        ///< Why there is neither.
  const llvm::Instruction *obstacle = nullptr; ///< Where that shows, if it is one place.
  std::unique_ptr<TileCode> slower;            ///< The best tile, if it lost to single work-items.
  llvm::Function *packed = nullptr;            ///< What a single work-item runs, if not the region itself.
  double cycles = 0;                           ///< For one work-item, if the two ways were priced.
  bool hasRival = false;                       ///< They came close, and this region costs most.
  bool skipsIdleItems = false;                 ///< See `countBusyItems`.

  unsigned slots() const { return main ? main->tile.items() : edge ? edge->tile.items() : 1; }
};

/// A region that is to be planned.
struct Candidate {
  const Structure *region;
  const Structure *packed; ///< What `packComponents` has made of it, or null.
  llvm::AAResults *aliases;
};

std::vector<Plan> planRegions(llvm::ArrayRef<Candidate> regions, const PlanContext &context);

} // namespace weft::jit
