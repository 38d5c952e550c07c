#include "runtime/Memory.h"

#include "runtime/Arithmetic.h"
#include "runtime/PerProcess.h"
#include "weft/Error.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <sys/mman.h>
#include <utility>

namespace weft::runtime {
namespace {

constexpr size_t pageBytes = 4096;
constexpr size_t hugePageBytes = size_t(2) << 20;
constexpr size_t fenceBytes = size_t(1) << 20;
constexpr size_t spareBytes = 1024;
constexpr size_t addressSpaceBytes = size_t(1) << 47;

/// Kernels walk several buffers at the same index. If those all began at one offset in a page, their elements would
/// compete for the same cache sets, and loads would wait for unrelated stores. So each starts further into `period`.
size_t nextStagger(size_t period) {
  static std::atomic<size_t> allocations;
  return allocations.fetch_add(1, std::memory_order_relaxed) * (pageBytes + 5 * abi::maxAlignment) % period;
}

std::byte *alignUp(void *address, size_t alignment) {
  return static_cast<std::byte *>(address) + (-reinterpret_cast<uintptr_t>(address) & (alignment - 1));
}

std::shared_ptr<std::byte> map(size_t bytes, int protection) {
  void *mapping = mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  return {static_cast<std::byte *>(mapping), [bytes](std::byte *start) { munmap(start, bytes); }};
}

std::shared_ptr<std::byte> allocateOnHeap(size_t bytes) {
  const bool staggered = bytes >= 4 * pageBytes;
  const size_t alignment = staggered ? pageBytes : abi::maxAlignment;
  const size_t stagger = staggered ? nextStagger(pageBytes) : 0;
  void *block = std::calloc(alignment + stagger + bytes + spareBytes, 1);
  if (!block) return nullptr;
  return {alignUp(block, alignment) + stagger, [block](std::byte *) { std::free(block); }};
}

/// Starts at a huge page.
std::shared_ptr<std::byte> mapHugePages(size_t bytes) {
  std::shared_ptr<std::byte> mapping = map(bytes + hugePageBytes, PROT_READ | PROT_WRITE);
  if (!mapping) return nullptr;
  std::byte *firstPage = alignUp(mapping.get(), hugePageBytes);
  madvise(firstPage, bytes, MADV_HUGEPAGE); // Where the system declines, small pages do.
  return {mapping, firstPage};
}

/// The mappings that were released last. Libraries make and release temporaries at every call, and to have the system
/// clear their pages again can take as long as the kernel that fills them.
class Recycler {
public:
  std::shared_ptr<std::byte> take(size_t bytes) {
    const std::lock_guard lock(mutex);
    const auto found = std::ranges::find(kept, bytes, &Kept::bytes);
    if (found == kept.end()) return nullptr;
    std::shared_ptr<std::byte> mapping = std::move(found->mapping);
    std::rotate(found, found + 1, kept.end());
    kept.back() = {};
    return mapping;
  }

  void keep(std::shared_ptr<std::byte> mapping, size_t bytes) {
    if (bytes > mostBytes / 2) return;
    const std::lock_guard lock(mutex);
    std::shift_right(kept.begin(), kept.end(), 1);
    kept.front() = {std::move(mapping), bytes};
    size_t total = 0;
    for (Kept &each : kept)
      if (total += each.bytes; total > mostBytes) each = {};
  }

private:
  static constexpr size_t mostBytes = size_t(128) << 20;

  struct Kept {
    std::shared_ptr<std::byte> mapping;
    size_t bytes = 0;
  };

  std::mutex mutex;
  std::array<Kept, 16> kept; ///< The newest first.
};

std::shared_ptr<std::byte> allocateOnHugePages(size_t bytes, bool mayRecycle) {
  constexpr size_t period = 16 * pageBytes;
  const size_t used = roundUp(period + bytes + spareBytes, hugePageBytes);
  std::shared_ptr<std::byte> mapping = mayRecycle ? perProcess<Recycler>().take(used) : nullptr;
  if (!mapping) mapping = mapHugePages(used);
  if (!mapping) return nullptr;
  std::byte *start = mapping.get() + nextStagger(period);
  if (!mayRecycle) return {mapping, start};
  return {start, [mapping, used](std::byte *) { perProcess<Recycler>().keep(mapping, used); }};
}

std::shared_ptr<std::byte> allocateBetweenFences(size_t bytes) {
  const size_t used = roundUp(bytes, pageBytes);
  std::shared_ptr<std::byte> mapping = map(used + 2 * fenceBytes, PROT_NONE);
  if (!mapping || mprotect(mapping.get() + fenceBytes, used, PROT_READ | PROT_WRITE) != 0) return nullptr;
  return {mapping, mapping.get() + fenceBytes + used - roundUp(bytes, abi::maxAlignment)};
}

std::shared_ptr<std::byte> obtain(size_t bytes, auto allocator) {
  std::shared_ptr<std::byte> start = bytes < addressSpaceBytes ? allocator(bytes) : nullptr;
  if (!start) throw Error(Error::Kind::OutOfMemory, "cannot allocate " + std::to_string(bytes) + " bytes");
  return start;
}

/// A deleter lasts as long as any weak pointer does, so this one lets go of everything when it is called.
struct LastAction {
  void operator()(std::byte *) {
    std::exchange(action, nullptr)();
    kept.reset();
  }

  std::shared_ptr<std::byte> kept;
  std::function<void()> action;
};

} // namespace

Memory Memory::allocate(size_t bytes, Contents contents) {
  if (bytes < hugePageBytes / 2) return {obtain(bytes, allocateOnHeap), bytes};
  return {obtain(bytes, [&](size_t size) { return allocateOnHugePages(size, contents == Contents::Any); }), bytes};
}

Memory Memory::allocateFenced(size_t bytes) { return {obtain(bytes, allocateBetweenFences), bytes}; }

Memory Memory::borrow(void *address, size_t bytes) {
  return {{std::shared_ptr<void>(), static_cast<std::byte *>(address)}, bytes};
}

Memory Memory::withLastAction(std::function<void()> action) const {
  return {{data(), LastAction{start, std::move(action)}}, bytes};
}

Memory Memory::withoutLastActions() const {
  const std::shared_ptr<std::byte> *owner = &start;
  while (const auto *last = std::get_deleter<LastAction>(*owner)) owner = &last->kept;
  return {{*owner, data()}, bytes};
}

bool Memory::overlaps(const Memory &other) const {
  const auto first = reinterpret_cast<uintptr_t>(data());
  const auto second = reinterpret_cast<uintptr_t>(other.data());
  return bytes != 0 && other.bytes != 0 && first < second + other.bytes && second < first + bytes;
}

} // namespace weft::runtime
