#include "opencl/Allocations.h"

#include "abi/Launch.h"
#include "opencl/Device.h"
#include "weft/Error.h"

#include <bit>

namespace weft::opencl {
namespace {

constexpr size_t largestAlignment = 64 << 10;

} // namespace

runtime::Memory allocateOrRefuse(size_t size, cl_int status) {
  try {
    return runtime::Memory::allocate(size);
  } catch (const Error &error) {
    throw Refusal(status, error.what());
  }
}

void *Allocations::add(Allocation allocation, size_t size, size_t alignment) {
  Device::checkAllocationSize(size);
  require(std::popcount(alignment) <= 1 && alignment <= largestAlignment, CL_INVALID_VALUE,
          "the alignment is not a power of two up to 64 KiB");
  alignment = std::max(alignment, abi::maxAlignment);
  const runtime::Memory padded = allocateOrRefuse(size + alignment - abi::maxAlignment, CL_OUT_OF_RESOURCES);
  allocation.memory = padded.slice(-reinterpret_cast<uintptr_t>(padded.data()) & (alignment - 1), size);
  void *start = allocation.memory.data();
  const std::lock_guard lock(mutex);
  byStart.emplace(start, std::move(allocation));
  return start;
}

std::optional<Allocation> Allocations::find(const void *address) const {
  const std::lock_guard lock(mutex);
  const auto next = byStart.upper_bound(address);
  if (next == byStart.begin()) return std::nullopt;
  const Allocation &candidate = std::prev(next)->second;
  if (address >= candidate.memory.data() + candidate.memory.size()) return std::nullopt;
  return candidate;
}

bool Allocations::remove(const void *address) {
  const std::lock_guard lock(mutex);
  return byStart.erase(address) != 0;
}

} // namespace weft::opencl
