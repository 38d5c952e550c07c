#pragma once

#include "runtime/check/Objects.h"
#include "weft/Finding.h"

namespace weft::runtime::check {

/// A work-item at a site.
struct Actor {
  uint64_t group = 0;
  uint32_t item = 0;
  std::optional<uint32_t> site; ///< Empty for one that has returned, or is not at any barrier.
};

/// One occurrence of a fault.
struct Incident {
  Finding::Kind kind;
  Actor actor;
  std::optional<Actor> other; ///< As in Finding::actions.

  Object object;
  uintptr_t address = 0;
  uint64_t bytes = 0;
  bool hasWrongFence = false; ///< A barrier parts the two sides of a race, but is not for their memory.

  uint32_t arrivals = 0; ///< At a barrier, of the `members` who should.
  uint32_t members = 0;
  bool isWholeGroup = false;
};

/// The size of one of a launch's groups. Those at the far edges may be smaller than the others.
abi::Size3 sizeOfGroup(const abi::Launch &launch, uint64_t group);

/// Folds a launch's incidents into findings.
class Report {
public:
  Report(const abi::CheckTable &table, const abi::KernelInfo &kernel, const abi::Launch &launch);

  void add(const Incident &incident);

  /// In the order in which they first happened.
  std::vector<Finding> findings() const;

private:
  /// The kind, the variable and the place. Then the other place for a race, and otherwise whether it writes.
  using Key = std::tuple<Finding::Kind, uint32_t, uint32_t, uint32_t>;

  struct Entry {
    Incident first;
    uint64_t count = 0;
  };

  bool isExplainedByRace(const Incident &incident) const;

  const abi::CheckTable &table;
  const abi::KernelInfo &kernel;
  const abi::Launch &launch;
  std::vector<uint32_t> places; ///< For each site, the first at the same line.
  std::map<Key, size_t> indices;
  std::vector<Entry> entries;
};

} // namespace weft::runtime::check
