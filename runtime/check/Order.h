#pragma once

#include "abi/Check.h"
#include "abi/Launch.h"

#include <bit>
#include <unordered_map>

namespace weft::runtime::check {

/// An access that has happened. Work-groups run one after another, so its time tells the group.
struct Record {
  static constexpr unsigned itemBits = std::bit_width(abi::maxGroupSize - 1);

  uint32_t time = 0; ///< 0 if there has been none.
  uint32_t item : itemBits = 0;
  uint32_t site : abi::CheckTable::siteBits = 0;
};

/// Who meets at a barrier, and for what.
struct Meeting {
  bool isWholeGroup; ///< Or else a sub-group.
  bool ordersLocal;
  bool ordersGlobal;
};

/// Tells which earlier accesses are sure to come before a work-item's next one, on any device.
///
/// One clock ticks at each synchronization. Within a group, an access is ordered by a barrier with a later time.
/// Through atomics, it is ordered if a release has covered it and the other side has acquired something released after
/// it. That takes constant time where vector clocks would grow with the launch. It accepts all that they would, and
/// also a pair whose release and acquire have nothing to do with each other.
class Order {
public:
  explicit Order(unsigned subGroupSize) : subGroupShift(std::countr_zero(subGroupSize)) {}

  void startGroup(uint32_t itemCount);

  Record record(uint32_t item, uint32_t site) const { return {now, item, site}; }
  bool isInThisGroup(Record earlier) const { return earlier.time >= groupStart; }
  uint64_t groupOf(Record earlier) const;

  [[gnu::always_inline]] bool precedes(Record earlier, uint32_t item, bool isLocal) const {
    if (isInThisGroup(earlier) ? earlier.item == item || isBeforeBarrier(earlier, item, isLocal)
                               : isLocal || earlier.time == 0)
      return true;
    return hasSynchronized && earlier.time < items[item].acquired && isReleased(earlier);
  }

  /// Of an access in this group.
  [[gnu::always_inline]] bool isBeforeBarrier(Record earlier, uint32_t item, bool isLocal) const {
    if (earlier.time < groupBarrier[isLocal]) return true;
    const uint32_t subGroup = item >> subGroupShift;
    return hasSynchronized && uint32_t(earlier.item) >> subGroupShift == subGroup &&
           earlier.time < subGroupBarriers[subGroup][isLocal];
  }

  /// The work-items from `first` to before `end` pass a barrier.
  void meet(uint32_t first, uint32_t end, Meeting meeting);
  void fence(uint32_t item);

  /// What an atomic access does before it is recorded, and after.
  void acquire(uint32_t item, const abi::CheckSite &atomic, uintptr_t address);
  void release(uint32_t item, const abi::CheckSite &atomic, uintptr_t address);

private:
  /// Each is a time.
  struct Item {
    uint32_t acquired = 0; ///< The latest release that it follows.
    uint32_t observed = 0; ///< The latest that it has read from. A fence makes that acquired.
    uint32_t fenced = 0;   ///< Its next atomic write releases what came before.
  };

  /// The time of the last barrier for global memory, and for local memory.
  using Barriers = std::array<uint32_t, 2>;

  uint32_t tick();
  bool isReleased(Record earlier) const;
  /// Keys for the work-item, its sub-group and its group.
  std::array<uint64_t, 3> keysOf(uint64_t group, uint32_t item) const;

  const unsigned subGroupShift;
  bool hasSynchronized = false; ///< By other means than whole groups' barriers, which few kernels do.
  uint32_t now = 0;
  uint32_t groupStart = 0;
  std::vector<uint32_t> groupStarts;

  std::vector<Item> items;
  Barriers groupBarrier{};
  std::vector<Barriers> subGroupBarriers;

  std::unordered_map<uint64_t, uint32_t> releasedUntil; ///< By key.
  std::unordered_map<uintptr_t, uint32_t> lastRelease;  ///< By address.
};

} // namespace weft::runtime::check
