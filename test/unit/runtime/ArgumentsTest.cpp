#include "runtime/Arguments.h"

#include "Signatures.h"

#include <gtest/gtest.h>

namespace weft::runtime {
namespace {

using enum abi::Parameter::Kind;

TEST(Arguments, LaysLocalArgumentsOutAligned) {
  const abi::KernelInfo kernel = kernelTaking({Local, Value, Local});
  Arguments arguments(kernel);
  arguments.setLocalBytes(2, 300);
  arguments.setLocalBytes(0, 1);
  EXPECT_EQ(arguments.bits(0), 0U);
  EXPECT_EQ(arguments.bits(2), 128U);
  EXPECT_EQ(arguments.localArgumentBytes(), 512U);
  EXPECT_EQ(arguments.firstUnset(), 1U);

  arguments.setLocalBytes(0, UINT64_MAX);
  EXPECT_FALSE(arguments.fitsLocalMemory());
}

TEST(Arguments, OverlapMattersOnlyWhereSomethingIsWritten) {
  const abi::KernelInfo kernel = kernelTaking({Global, Global, Global});
  const Memory memory = Memory::allocate(300);
  Arguments arguments(kernel);
  arguments.setMemory(0, memory.slice(0, 100));
  arguments.setMemory(1, memory.slice(100, 101));
  arguments.setMemory(2, memory.slice(200, 100));
  EXPECT_TRUE(arguments.areDisjoint(std::array{0U}));
  EXPECT_FALSE(arguments.areDisjoint(std::array{1U}));
  EXPECT_FALSE(arguments.areDisjoint(std::array{0U, 2U}));

  arguments.setAddress(1, nullptr);
  EXPECT_TRUE(arguments.areDisjoint(std::array{0U, 1U, 2U}));
  arguments.setAddress(1, &kernel);
  EXPECT_FALSE(arguments.areDisjoint(std::array{0U}));
}

/// Allocations of 100 bytes at 1000, 2000 and so on.
struct EveryThousand : Extents {
  std::optional<Extent> around(const void *address) const override {
    const auto number = reinterpret_cast<uintptr_t>(address);
    if (number % 1000 >= 100) return std::nullopt;
    return Extent{number - number % 1000, number - number % 1000 + 100};
  }
};

TEST(Arguments, PointersInStructsReachTheirWholeAllocations) {
  const abi::KernelInfo kernel = kernelTaking({Value, Value});
  const std::array<jit::Member, 2> members{{{0, 0, 8, true}, {1, 8, 8, true}}};
  Arguments arguments(kernel);
  const auto areDisjoint = [&](uint64_t written, uint64_t read) {
    arguments.setValue(0, &written);
    arguments.setValue(1, &read);
    return arguments.areDisjoint(std::array{2U}, members);
  };
  EXPECT_FALSE(areDisjoint(1000, 2000));
  arguments.lookUpPointersIn(std::make_shared<EveryThousand>());
  EXPECT_TRUE(areDisjoint(1000, 2000));
  EXPECT_TRUE(areDisjoint(1000, 0));
  EXPECT_FALSE(areDisjoint(1000, 1099));
  EXPECT_FALSE(areDisjoint(2000, 1100));
  EXPECT_EQ(arguments.bits(3, members), 1100U);
}

} // namespace
} // namespace weft::runtime
