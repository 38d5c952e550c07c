#include "runtime/check/Allocations.h"

#include "runtime/Mutex.h"
#include "support/Settings.h"

#include <deque>
#include <map>

namespace weft::runtime::check {
namespace {

constexpr size_t mostBytesHeldBack = size_t(256) << 20;
constexpr size_t mostHeldBack = 1 << 16;

struct Registry {
  Mutex mutex;
  std::map<uintptr_t, Allocation> byStart;
  std::deque<uintptr_t> released; ///< The oldest first.
  size_t releasedBytes = 0;
};

/// Never destroyed, so that the host can free memory from its own destructors.
Registry &registry() {
  static auto *const instance = new Registry;
  return *instance;
}

} // namespace

void noteAllocation(const Memory &memory) {
  if (!settings().check) return;
  const std::lock_guard lock(registry().mutex);
  registry().byStart[reinterpret_cast<uintptr_t>(memory.data())] = {memory};
}

void noteRelease(const void *start) {
  if (!settings().check) return;
  auto &[mutex, byStart, released, releasedBytes] = registry();
  const std::lock_guard lock(mutex);
  Allocation &allocation = byStart.at(released.emplace_back(reinterpret_cast<uintptr_t>(start)));
  allocation.isReleased = true;
  releasedBytes += allocation.memory.size();
  for (; released.size() > 1 && (releasedBytes > mostBytesHeldBack || released.size() > mostHeldBack);
       released.pop_front())
    releasedBytes -= byStart.extract(released.front()).mapped().memory.size();
}

std::optional<Allocation> findAllocation(uintptr_t address) {
  const std::lock_guard lock(registry().mutex);
  auto found = registry().byStart.upper_bound(address);
  if (found == registry().byStart.begin()) return std::nullopt;
  const auto &[start, allocation] = *--found;
  return address - start < allocation.memory.size() ? std::optional(allocation) : std::nullopt;
}

} // namespace weft::runtime::check
