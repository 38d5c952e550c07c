#include "runtime/check/Order.h"

#include "weft/Error.h"

#include <algorithm>
#include <span>

namespace weft::runtime::check {
namespace {

uint32_t lookUp(const auto &times, auto key) {
  const auto found = times.find(key);
  return found == times.end() ? 0 : found->second;
}

void advance(uint32_t &time, uint32_t least) { time = std::max(time, least); }

} // namespace

uint32_t Order::tick() {
  if (now == UINT32_MAX)
    throw Error(Error::Kind::LaunchFailed, "a launch that synchronizes more than 2^32 times cannot be checked");
  return ++now;
}

void Order::startGroup(uint32_t itemCount) {
  groupStarts.push_back(groupStart = tick());
  items.assign(itemCount, {});
  groupBarrier = {};
  subGroupBarriers.assign((itemCount >> subGroupShift) + 1, {});
}

uint64_t Order::groupOf(Record earlier) const {
  return std::ranges::upper_bound(groupStarts, earlier.time) - groupStarts.begin() - 1;
}

void Order::meet(uint32_t first, uint32_t end, Meeting meeting) {
  if (!meeting.ordersGlobal && !meeting.ordersLocal) return;
  Barriers &barriers = meeting.isWholeGroup ? groupBarrier : subGroupBarriers[first >> subGroupShift];
  hasSynchronized |= !meeting.isWholeGroup;
  tick();
  if (meeting.ordersGlobal) barriers[0] = now;
  if (meeting.ordersLocal) barriers[1] = now;

  const std::span members = std::span(items).subspan(first, end - first);
  Item shared;
  for (const Item &member : members) {
    advance(shared.acquired, std::max(member.acquired, member.observed));
    advance(shared.fenced, member.fenced);
  }
  std::ranges::fill(members, shared);
}

void Order::fence(uint32_t item) {
  advance(items[item].acquired, items[item].observed);
  items[item].fenced = tick();
}

void Order::acquire(uint32_t item, const abi::CheckSite &atomic, uintptr_t address) {
  if (atomic.kind != abi::CheckSite::Kind::AtomicWrite && !lastRelease.empty())
    advance(atomic.acquires ? items[item].acquired : items[item].observed, lookUp(lastRelease, address));
}

std::array<uint64_t, 3> Order::keysOf(uint64_t group, uint32_t item) const {
  const uint64_t base = group * 3 * abi::maxGroupSize;
  return {base + item, base + abi::maxGroupSize + (item >> subGroupShift), base + 2 * abi::maxGroupSize};
}

/// A release also covers what the others did before their last barrier with this work-item.
void Order::release(uint32_t item, const abi::CheckSite &atomic, uintptr_t address) {
  if (!atomic.writes() || (!atomic.releases && items[item].fenced == 0)) return;
  hasSynchronized = true;
  lastRelease[address] = tick();
  const uint32_t time = atomic.releases ? now : items[item].fenced;
  const auto [own, subGroup, group] = keysOf(groupStarts.size() - 1, item);
  advance(releasedUntil[own], time);
  for (const auto &[key, barriers] :
       {std::pair(subGroup, subGroupBarriers[item >> subGroupShift]), std::pair(group, groupBarrier)})
    if (const uint32_t barrier = std::ranges::max(barriers)) advance(releasedUntil[key], std::min(time, barrier));
}

bool Order::isReleased(Record earlier) const {
  return std::ranges::any_of(keysOf(groupOf(earlier), earlier.item),
                             [&](uint64_t key) { return earlier.time < lookUp(releasedUntil, key); });
}

} // namespace weft::runtime::check
