#pragma once

#include "runtime/check/Order.h"

#include <optional>

namespace weft::runtime::check {

/// Remembers the last accesses to each byte, as far as they can show a later one to be a race.
///
/// It goes by address, so buffers that overlap need no care. A page is cut into cells as large as the accesses to it
/// allow, and has records only of the kinds of access that it has seen.
class History {
public:
  History(const abi::CheckTable &table, const Order &order) : table(table), order(order) {}

  struct Verdict {
    Record rival;                 ///< An access that this one races with, if its time is not 0.
    bool hasWrittenBytes = false; ///< These two say whether this group has written them, for local memory.
    bool hasUnwrittenBytes = false;
  };

  /// Judges an access, and remembers it. `digest` is as for Checker::access.
  Verdict add(Record access, uintptr_t address, uint64_t bytes, bool isLocal, uint64_t digest);

private:
  static constexpr unsigned pageShift = 12;

  struct Write {
    Record record;
    uint32_t digest;
  };

  /// Each list is empty, or has an element for each cell.
  struct Page {
    unsigned cellShift = 4;
    std::vector<Write> writes;
    std::vector<Record> atomicWrites;
    /// The second is concurrent with the first. Whoever writes next can be the author of only one of them.
    std::vector<Record> reads;
    std::vector<Record> otherReads;

    void refine(unsigned shift);
  };

  struct Visit;

  template <abi::CheckSite::Kind Which>
  Verdict visitCells(Record access, uintptr_t address, uint64_t bytes, bool isLocal, std::optional<uint32_t> digest);
  Page &pageAt(uintptr_t number);
  Page &findPage(uintptr_t number);

  const abi::CheckTable &table;
  const Order &order;
  std::unordered_map<uintptr_t, Page> pages;
  std::array<std::pair<uintptr_t, Page *>, 512> recentPages{};
};

} // namespace weft::runtime::check
