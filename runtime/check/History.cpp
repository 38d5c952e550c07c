#include "runtime/check/History.h"

#include <algorithm>

namespace weft::runtime::check {
namespace {

using Kind = abi::CheckSite::Kind;

template <class Element> [[gnu::noinline]] void grow(std::vector<Element> &list, size_t cells) { list.resize(cells); }

} // namespace

/// One access at one cell. Most of a checked launch's time goes here, so all but the rare paths are inlined.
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
    if (list.empty()) grow(list, size_t(1) << (pageShift - page.cellShift));
    return list[cell];
  }

  [[gnu::always_inline]] bool follows(Record earlier) const {
    return history.order.precedes(earlier, access.item, isLocal);
  }

  [[gnu::always_inline]] void mustFollow(Record earlier) const {
    if (verdict.rival.time == 0 && !follows(earlier)) verdict.rival = earlier;
  }

  [[gnu::always_inline]] void noteWhetherWritten() const {
    if (!isLocal) return;
    const Order &order = history.order;
    const bool isWritten =
        order.isInThisGroup(peek(page.writes).record) || order.isInThisGroup(peek(page.atomicWrites));
    (isWritten ? verdict.hasWrittenBytes : verdict.hasUnwrittenBytes) = true;
  }

  [[gnu::always_inline]] void read(bool isAtomic) const {
    noteWhetherWritten();
    mustFollow(peek(page.writes).record);
    if (!isAtomic && !page.atomicWrites.empty()) mustFollow(page.atomicWrites[cell]);
    Record &first = slot(page.reads);
    (follows(first) ? first : slot(page.otherReads)) = access;
  }

  /// Work-items that write the same value leave the same result in any order. The first of them is remembered.
  [[gnu::always_inline]] void write(std::optional<uint32_t> digest) const {
    Write &last = slot(page.writes);
    const bool repeats =
        !follows(last.record) && last.digest == digest && !history.table.sites[last.record.site].isCopy;
    if (!repeats) mustFollow(last.record);
    mustFollow(peek(page.atomicWrites));
    mustFollow(peek(page.reads));
    mustFollow(peek(page.otherReads));
    if (!repeats) last = {access, digest.value_or(0)};
  }

  [[gnu::always_inline]] void writeAtomically() const {
    noteWhetherWritten();
    mustFollow(peek(page.writes).record);
    for (const Record read : {peek(page.reads), peek(page.otherReads)})
      if (read.time != 0 && history.table.sites[read.site].kind == Kind::Read) mustFollow(read);
    if (Record &last = slot(page.atomicWrites); follows(last)) last = access;
  }
};

[[gnu::noinline]] void History::Page::refine(unsigned shift) {
  const auto spread = [steps = cellShift - shift]<class Element>(std::vector<Element> &list) {
    std::vector<Element> finer(list.size() << steps);
    for (size_t cell = 0; cell < finer.size(); ++cell) finer[cell] = list[cell >> steps];
    list = std::move(finer);
  };
  spread(writes);
  for (std::vector<Record> *list : {&atomicWrites, &reads, &otherReads}) spread(*list);
  cellShift = shift;
}

[[gnu::noinline]] History::Page &History::findPage(uintptr_t number) { return pages[number]; }

History::Page &History::pageAt(uintptr_t number) {
  auto &recent = recentPages[number % recentPages.size()];
  if (recent.first != number) recent = {number, &findPage(number)};
  return *recent.second;
}

template <Kind Which>
[[gnu::always_inline]] inline History::Verdict History::visitCells(Record access, uintptr_t address, uint64_t bytes,
                                                                   bool isLocal, std::optional<uint32_t> digest) {
  constexpr uintptr_t pageBytes = uintptr_t(1) << pageShift;
  const unsigned shift = std::countr_zero(address | bytes);
  Verdict verdict;
  for (const uintptr_t end = address + bytes; address < end;) {
    Page &page = pageAt(address >> pageShift);
    if (shift < page.cellShift) page.refine(shift);
    const Visit visit{*this, page, address % pageBytes >> page.cellShift, access, isLocal, verdict};
    if (Which == Kind::Write)
      visit.write(digest);
    else if (Which == Kind::AtomicWrite)
      visit.writeAtomically();
    else
      visit.read(Which == Kind::AtomicRead);
    address += uintptr_t(1) << page.cellShift;
  }
  return verdict;
}

History::Verdict History::add(Record access, uintptr_t address, uint64_t bytes, bool isLocal, uint64_t digest) {
  const abi::CheckSite &site = table.sites[access.site];
  if (site.kind == Kind::Read) return visitCells<Kind::Read>(access, address, bytes, isLocal, {});
  if (site.kind == Kind::AtomicRead) return visitCells<Kind::AtomicRead>(access, address, bytes, isLocal, {});
  if (site.kind != Kind::Write) return visitCells<Kind::AtomicWrite>(access, address, bytes, isLocal, {});
  const auto folded = static_cast<uint32_t>(digest ^ (digest >> 32) * 0x9e3779b1);
  return visitCells<Kind::Write>(access, address, bytes, isLocal, site.isCopy ? std::nullopt : std::optional(folded));
}

} // namespace weft::runtime::check
