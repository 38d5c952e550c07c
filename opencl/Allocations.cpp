#include "opencl/Allocations.h"

#include "abi/Launch.h"
#include "opencl/Device.h"
#include "runtime/check/Allocations.h"
#include "weft/Error.h"

#include <bit>

namespace weft::opencl {
namespace {

constexpr size_t largestAlignment = 64 << 10;

} // namespace

runtime::Memory allocateOrRefuse(size_t size, cl_int status) {
  try {
    return runtime::Memory::allocate(size, runtime::Memory::Contents::Any);
  } catch (const Error &error) {
    throw Refusal(status, error.what());
  }
}

Allocations::~Allocations() {
  for (const auto &[start, allocation] : table->byStart) runtime::check::noteRelease(start);
}

void *Allocations::add(Allocation allocation, size_t size, size_t alignment) {
  Device::checkAllocationSize(size);
  require(std::popcount(alignment) <= 1 && alignment <= largestAlignment, CL_INVALID_VALUE,
          "the alignment is not a power of two up to 64 KiB");
  alignment = std::max(alignment, abi::maxAlignment);
  // With a byte to spare, a pointer to the end of one allocation is never taken for one into the next.
  const runtime::Memory padded = allocateOrRefuse(size + alignment - abi::maxAlignment + 1, CL_OUT_OF_RESOURCES);
  allocation.memory = padded.slice(-reinterpret_cast<uintptr_t>(padded.data()) & (alignment - 1), size);
  runtime::check::noteAllocation(allocation.memory);
  void *start = allocation.memory.data();
  const std::lock_guard lock(table->mutex);
  table->byStart.emplace(start, std::move(allocation));
  return start;
}

const Allocation *Allocations::Table::find(const void *address) const {
  const auto holdsAddress = [&](const Allocation &allocation) {
    return address >= allocation.memory.data() && address < allocation.memory.data() + allocation.memory.size();
  };
  const Allocation *&remembered = recent[reinterpret_cast<uintptr_t>(address) % recent.size()];
  if (remembered && holdsAddress(*remembered)) return remembered;
  const auto next = byStart.upper_bound(address);
  if (next == byStart.begin() || !holdsAddress(std::prev(next)->second)) return nullptr;
  return remembered = &std::prev(next)->second;
}

std::optional<runtime::Extent> Allocations::Table::around(const void *address) const {
  const std::lock_guard lock(mutex);
  const Allocation *allocation = find(address);
  if (!allocation) return std::nullopt;
  const auto start = reinterpret_cast<uintptr_t>(allocation->memory.data());
  return runtime::Extent{start, start + allocation->memory.size()};
}

std::optional<Allocation> Allocations::find(const void *address) const {
  const std::lock_guard lock(table->mutex);
  const Allocation *allocation = table->find(address);
  return allocation ? std::optional(*allocation) : std::nullopt;
}

bool Allocations::remove(const void *address) {
  const std::lock_guard lock(table->mutex);
  if (table->byStart.erase(address) == 0) return false;
  table->recent = {};
  runtime::check::noteRelease(address);
  return true;
}

} // namespace weft::opencl
