#include "runtime/Range.h"

#include <gtest/gtest.h>

namespace weft::runtime {
namespace {

using abi::Size3;
using Cause = RangeError::Cause;

std::optional<Cause> faultOf(const Range &range, const abi::KernelInfo &kernel = {}) {
  try {
    checkRange(range, kernel);
    return std::nullopt;
  } catch (const RangeError &error) {
    return error.cause;
  }
}

TEST(Range, NamesWhatIsWrong) {
  constexpr uint64_t huge = uint64_t(1) << 32;
  EXPECT_EQ(faultOf({.globalSize = {100, 1, 1}, .localSize = Size3{64, 1, 1}}), std::nullopt);
  EXPECT_EQ(faultOf({.globalSize = {huge, huge, 1}}), Cause::GlobalSize);
  EXPECT_EQ(faultOf({.globalSize = {2, 1, 1}, .globalOffset = {UINT64_MAX, 0, 0}}), Cause::GlobalOffset);
  EXPECT_EQ(faultOf({.localSize = Size3{huge, huge, 1}}), Cause::ItemsInDimension);
  EXPECT_EQ(faultOf({.localSize = Size3{128, 128, 1}}), Cause::GroupSize);
  EXPECT_EQ(faultOf({.localSize = Size3{0, 1, 1}}), Cause::GroupSize);
  EXPECT_EQ(faultOf({.localSize = Size3{8, 1, 1}}, {.requiredLocalSize = Size3{4, 2, 1}}), Cause::GroupSize);
  EXPECT_EQ(faultOf({}, {.requiredLocalSize = Size3{0, 1, 1}}), Cause::GroupSize);
}

TEST(Range, ChosenSizesAreAlwaysLegal) {
  const auto extents = {1, 2, 3, 7, 16, 100, 127, 128, 640, 1000, 4099, 65536, 1000003};
  for (const uint64_t x : extents)
    for (const uint64_t y : extents)
      for (const uint64_t z : {1, 6}) {
        Range range{.dimensions = 3, .globalSize = {x, y, z}};
        SCOPED_TRACE(toString(range.globalSize));
        const Size3 visible = visibleLocalSize(range, {});
        EXPECT_EQ(x % visible[0] + y % visible[1] + z % visible[2], 0U);
        EXPECT_TRUE(x % 16 != 0 || visible[0] % 16 == 0);
        for (const Size3 &size : {visible, fastestLocalSize(range, 1), fastestLocalSize(range, 128)}) {
          range.localSize = size;
          EXPECT_EQ(faultOf(range), std::nullopt);
        }
      }
}

TEST(Range, UnseenGroupsAreLongRows) {
  const auto fastest = [](const Size3 &size) { return fastestLocalSize({.globalSize = size}, 2); };
  EXPECT_EQ(fastest({1 << 24, 1, 1}), (Size3{4096, 1, 1}));
  EXPECT_EQ(fastest({50176, 1, 1}), (Size3{1024, 1, 1}));
  EXPECT_EQ(fastest({1000003, 1, 1}), (Size3{4096, 1, 1}));
  EXPECT_EQ(fastest({4096, 1, 1}), (Size3{128, 1, 1}));
  EXPECT_EQ(fastest({640, 640, 1}), (Size3{640, 8, 1}));
  EXPECT_EQ(fastest({1920, 1080, 1}), (Size3{1920, 4, 1}));
}

TEST(Range, TheLastGroupMayBeSmaller) {
  EXPECT_EQ(cutRange({.globalSize = {100, 8, 1}}, {64, 4, 1}).groupCount, (Size3{2, 2, 1}));
}

} // namespace
} // namespace weft::runtime
