#include "runtime/Range.h"

#include "runtime/Arithmetic.h"

#include <algorithm>

namespace weft::runtime {
namespace {

using Cause = RangeError::Cause;

/// Few enough that sums of group indices cannot wrap.
constexpr uint64_t mostItems = uint64_t(1) << 62;

constexpr uint64_t widestTile = 128;
constexpr uint64_t longestRow = 4096;
constexpr uint64_t groupsPerThread = 16;

void checkLocalSize(const abi::Size3 &size, const abi::KernelInfo &kernel) {
  const auto fail = [&](Cause cause, const std::string &why) {
    throw RangeError(cause, "the local size is " + toString(size) + ", but " + why);
  };
  const bool isTooLong = std::ranges::max(size) > abi::maxGroupSize;
  if (isTooLong || volume(size) > abi::maxGroupSize)
    fail(isTooLong ? Cause::ItemsInDimension : Cause::GroupSize,
         "a work-group holds at most " + std::to_string(abi::maxGroupSize) + " work-items");
  if (volume(size) == 0) fail(Cause::GroupSize, "a work-group cannot be empty");
  if (kernel.requiredLocalSize && size != *kernel.requiredLocalSize)
    fail(Cause::GroupSize, "kernel '" + kernel.name + "' requires " + toString(*kernel.requiredLocalSize));
}

/// The largest multiple of `step` up to `limit` that divides `size`, or 0.
uint64_t largestDivisor(uint64_t size, uint64_t step, uint64_t limit) {
  if (size % step != 0) return 0;
  uint64_t divisor = std::min(size, limit) / step * step;
  while (divisor != 0 && size % divisor != 0) divisor -= step;
  return divisor;
}

/// A whole row if it fits, else a multiple of the widest tile: one that divides the row, unless that is far shorter.
uint64_t rowLength(uint64_t size, uint64_t limit) {
  if (size <= limit) return size;
  if (limit < widestTile) return limit;
  const uint64_t divisor = largestDivisor(size, widestTile, limit);
  return divisor * 8 >= limit ? divisor : limit / widestTile * widestTile;
}

/// Eight rows where they divide the range and can be whole, else four, or all that there are.
uint64_t rowCount(const abi::Size3 &size, uint64_t items) {
  if (size[1] % 8 == 0 && size[0] * 8 <= items) return 8;
  return size[1] < 8 ? size[1] : 4;
}

} // namespace

void checkRange(const Range &range, const abi::KernelInfo &kernel) {
  uint64_t items = 1;
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    const uint64_t size = range.globalSize[dimension];
    if (__builtin_mul_overflow(items, size, &items) || items > mostItems)
      throw RangeError(Cause::GlobalSize, "the global size " + toString(range.globalSize) + " is too large");
    if (size > UINT64_MAX - range.globalOffset[dimension])
      throw RangeError(Cause::GlobalOffset, "the offset plus the global size does not fit in 64 bits");
  }
  if (const auto &size = statedLocalSize(range, kernel)) checkLocalSize(*size, kernel);
}

const std::optional<abi::Size3> &statedLocalSize(const Range &range, const abi::KernelInfo &kernel) {
  return range.localSize ? range.localSize : kernel.requiredLocalSize;
}

abi::Size3 visibleLocalSize(const Range &range, const abi::KernelInfo &kernel) {
  if (const auto &stated = statedLocalSize(range, kernel)) return *stated;

  const abi::Size3 &size = range.globalSize;
  const uint64_t items = std::clamp<uint64_t>(volume(size) / groupsPerThread, 64, 256);
  const auto divisor = [](uint64_t extent, uint64_t limit) {
    return std::max<uint64_t>(largestDivisor(extent, 1, limit), 1);
  };
  const uint64_t rowLimit = size[1] >= 4 ? items / 4 : items;
  const uint64_t wholeVectors = largestDivisor(size[0], 16, rowLimit);
  const uint64_t x = wholeVectors ? wholeVectors : divisor(size[0], items);
  const uint64_t y = divisor(size[1], items / x);
  return {x, y, divisor(size[2], items / (x * y))};
}

abi::Size3 fastestLocalSize(const Range &range, unsigned threads) {
  const abi::Size3 &size = range.globalSize;
  // A range too small to give each thread a tile may still be heavy, so it gets narrower groups.
  const uint64_t fewestItems = volume(size) >= widestTile * threads ? widestTile : 32;
  const uint64_t items = std::clamp(volume(size) / (groupsPerThread * threads), fewestItems, abi::maxGroupSize);

  uint64_t y = rowCount(size, items);
  const uint64_t x = rowLength(size[0], std::clamp(items / y, fewestItems, longestRow));
  // Short rows make up for it in number.
  while (x * y * 2 <= std::min<uint64_t>(items, 512) && size[1] % (y * 2) == 0) y *= 2;
  return {x, y, 1};
}

abi::Launch cutRange(const Range &range, const abi::Size3 &localSize) {
  abi::Launch launch{.globalSize = range.globalSize,
                     .globalOffset = range.globalOffset,
                     .localSize = localSize,
                     .dimensions = range.dimensions};
  std::ranges::transform(range.globalSize, localSize, launch.groupCount.begin(), divideRoundingUp);
  return launch;
}

std::string toString(const abi::Size3 &size) {
  return std::to_string(size[0]) + ',' + std::to_string(size[1]) + ',' + std::to_string(size[2]);
}

} // namespace weft::runtime
