#include "opencl/Region.h"

#include "opencl/Status.h"

#include <algorithm>
#include <bit>

namespace weft::opencl {

using runtime::Box;
using runtime::Memory;

abi::Size3 readTriple(const size_t *values) {
  require(values, CL_INVALID_VALUE, "an origin or a region is null");
  return {values[0], values[1], values[2]};
}

Memory hostMemory(const void *pointer) {
  require(pointer, CL_INVALID_VALUE, "a pointer is null");
  return Memory::borrow(const_cast<void *>(pointer), UINTPTR_MAX - reinterpret_cast<uintptr_t>(pointer));
}

Box rowOf(const Memory &whole, size_t offset, size_t size) {
  require(whole.contains(offset, size), CL_INVALID_VALUE, "the region is out of bounds");
  return Box::ofRow(whole.slice(offset, size));
}

Box rectangleOf(const Memory &whole, const abi::Size3 &origin, const abi::Size3 &size, Box::Pitches pitches) {
  require(std::ranges::min(size) != 0, CL_INVALID_VALUE, "the region is empty");
  if (pitches.row == 0) pitches.row = size[0];
  if (pitches.slice == 0) pitches.slice = pitches.row * size[1];
  require(pitches.row >= size[0] && pitches.slice / pitches.row >= size[1], CL_INVALID_VALUE,
          "a pitch is too small for the region");
  const std::optional<Box> box = Box::within(whole, origin, size, pitches);
  require(box.has_value(), CL_INVALID_VALUE, "the region is out of bounds");
  return *box;
}

runtime::Pattern readPattern(const void *pattern, size_t patternSize, uintptr_t position, size_t size) {
  require(pattern && std::has_single_bit(patternSize) && patternSize <= runtime::Pattern::mostBytes, CL_INVALID_VALUE,
          "the pattern is null, or its size is not a power of two up to 128");
  require(position % patternSize == 0 && size % patternSize == 0, CL_INVALID_VALUE,
          "the region does not begin and end on a multiple of the pattern's size");
  return runtime::Pattern({static_cast<const std::byte *>(pattern), patternSize});
}

} // namespace weft::opencl
