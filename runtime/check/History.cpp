#include "runtime/check/History.h"

#include <algorithm>
#include <optional>

namespace weft::runtime::check {

using Kind = abi::CheckSite::Kind;

/// One access at one cell.
struct History::Visit {
  const History &history;
  Page &page;
  size_t cell;
  Record access;
  bool isLocal;
  Verdict &verdict;

  template <class Element> Element peek(const std::vector<Element> &list) const {
    return list.empty() ? Element() : list[cell];
  }

  template <class Element> Element &slot(std::vector<Element> &list) const {
    if (list.empty()) list.resize(size_t(1) << (pageShift - page.cellShift));
    return list[cell];
  }

  bool follows(Record earlier) const { return history.order.precedes(earlier, access.item, isLocal); }

  void mustFollow(Record earlier) const {
    if (verdict.rival.time == 0 && !follows(earlier)) verdict.rival = earlier;
  }

  void noteWhetherWritten() const {
    if (!isLocal) return;
    const Order &order = history.order;
    const bool isWritten =
        order.isInThisGroup(peek(page.writes).record) || order.isInThisGroup(peek(page.atomicWrites));
    (isWritten ? verdict.hasWrittenBytes : verdict.hasUnwrittenBytes) = true;
  }

  void read(bool isAtomic) const {
    noteWhetherWritten();
    mustFollow(peek(page.writes).record);
    if (!isAtomic) mustFollow(peek(page.atomicWrites));
    slot(follows(peek(page.reads)) ? page.reads : page.otherReads) = access;
  }

  /// Work-items that write the same value leave the same result in any order. The first of them is remembered.
  void write(std::optional<uint32_t> digest) const {
    Write &last = slot(page.writes);
    const bool repeats =
        !follows(last.record) && last.digest == digest && !history.table.sites[last.record.site].isCopy;
    if (!repeats) mustFollow(last.record);
    for (const auto *list : {&page.atomicWrites, &page.reads, &page.otherReads}) mustFollow(peek(*list));
    if (!repeats) last = {access, digest.value_or(0)};
  }

  void writeAtomically() const {
    noteWhetherWritten();
    mustFollow(peek(page.writes).record);
    for (const Record read : {peek(page.reads), peek(page.otherReads)})
      if (read.time != 0 && history.table.sites[read.site].kind == Kind::Read) mustFollow(read);
    if (Record &last = slot(page.atomicWrites); follows(last)) last = access;
  }
};

void History::Page::refine(unsigned shift) {
  const auto spread = [steps = cellShift - shift]<class Element>(std::vector<Element> &list) {
    std::vector<Element> finer(list.size() << steps);
    for (size_t cell = 0; cell < finer.size(); ++cell) finer[cell] = list[cell >> steps];
    list = std::move(finer);
  };
  spread(writes);
  for (std::vector<Record> *list : {&atomicWrites, &reads, &otherReads}) spread(*list);
  cellShift = shift;
}

History::Page &History::pageAt(uintptr_t number) {
  auto &[recentNumber, page] = recentPages[number % recentPages.size()];
  if (recentNumber != number) page = &pages[recentNumber = number];
  return *page;
}

History::Verdict History::add(Record access, uintptr_t address, uint64_t bytes, bool isLocal, uint64_t digest) {
  constexpr uintptr_t pageBytes = uintptr_t(1) << pageShift;
  const abi::CheckSite &site = table.sites[access.site];
  const unsigned shift = std::countr_zero(address | bytes);
  Verdict verdict;
  for (const uintptr_t end = address + bytes; address < end;) {
    Page &page = pageAt(address >> pageShift);
    if (shift < page.cellShift) page.refine(shift);
    const Visit visit{*this, page, address % pageBytes >> page.cellShift, access, isLocal, verdict};
    if (site.kind == Kind::Write)
      visit.write(site.isCopy ? std::nullopt : std::optional<uint32_t>(digest ^ (digest >> 32) * 0x9e3779b1));
    else if (site.writes())
      visit.writeAtomically();
    else
      visit.read(site.kind == Kind::AtomicRead);
    address += uintptr_t(1) << page.cellShift;
  }
  return verdict;
}

} // namespace weft::runtime::check
