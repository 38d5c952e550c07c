#include "runtime/Memory.h"

#include "abi/Launch.h"
#include "weft/Error.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace weft::runtime {
namespace {

uintptr_t addressOf(const Memory &memory) { return reinterpret_cast<uintptr_t>(memory.data()); }

TEST(Memory, IsAlignedAndZeroed) {
  for (const size_t bytes : {0, 1, 5000, 70000, 1 << 20, (2 << 20) + 1}) {
    const Memory memory = Memory::allocate(bytes);
    EXPECT_EQ(addressOf(memory) % abi::maxAlignment, 0U);
    EXPECT_EQ(std::count(memory.data(), memory.data() + bytes, std::byte{0}), static_cast<ptrdiff_t>(bytes));
    std::fill_n(memory.data(), bytes, std::byte{1});
  }
}

TEST(Memory, BuffersStartAtDifferentPlacesInAPage) {
  for (const size_t bytes : {1 << 16, 1 << 22}) {
    std::set<uintptr_t> offsets;
    for (int count = 0; count < 8; ++count) offsets.insert(addressOf(Memory::allocate(bytes)) % 4096);
    EXPECT_EQ(offsets.size(), 8U);
  }
}

TEST(Memory, ASmallOverrunReachesNothingElse) {
  for (const size_t bytes : {1, 72, 20000, 2 << 20}) {
    std::array<Memory, 8> neighbours;
    for (Memory &memory : neighbours) memory = Memory::allocate(bytes);
    for (const Memory &memory : neighbours) std::fill_n(memory.data() + bytes, 1024, std::byte{1});
    for (const Memory &memory : neighbours)
      EXPECT_EQ(std::count(memory.data(), memory.data() + bytes, std::byte{1}), 0);
  }
}

/// Fills what it gets and releases it. Returns what that held before.
std::byte reuse(size_t bytes, Memory::Contents contents) {
  const Memory memory = Memory::allocate(bytes, contents);
  const std::byte before = memory.data()[bytes / 2];
  std::fill_n(memory.data(), bytes, std::byte{1});
  return before;
}

TEST(Memory, IsRecycledOnlyIfItMayHoldAnything) {
  const size_t bytes = 5 << 20;
  reuse(bytes, Memory::Contents::Any);
  EXPECT_EQ(reuse(bytes, Memory::Contents::Zeros), std::byte{0});
  EXPECT_EQ(reuse(bytes, Memory::Contents::Any), std::byte{1});
  const Memory held = Memory::allocate(bytes, Memory::Contents::Any).slice(0, 1);
  EXPECT_EQ(reuse(bytes, Memory::Contents::Any), std::byte{0});
}

TEST(Memory, OnlySoMuchIsKeptForRecycling) {
  for (const size_t mebibytes : {41, 51, 61}) reuse(mebibytes << 20, Memory::Contents::Any);
  EXPECT_EQ(reuse(51 << 20, Memory::Contents::Any), std::byte{1});
  EXPECT_EQ(reuse(41 << 20, Memory::Contents::Any), std::byte{0});
}

TEST(Memory, TooMuchIsAnError) { EXPECT_THROW(Memory::allocate(SIZE_MAX - 100), Error); }

TEST(Memory, ASliceKeepsTheWholeAlive) {
  const Memory slice = Memory::allocate(8 << 20).slice(4 << 20, 16);
  EXPECT_EQ(slice.data()[15], std::byte{0});
  EXPECT_TRUE(slice.contains(16, 0));
  EXPECT_FALSE(slice.contains(8, SIZE_MAX));
}

} // namespace
} // namespace weft::runtime
