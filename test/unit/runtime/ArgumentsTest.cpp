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

TEST(Arguments, AStructMayHoldPointers) {
  abi::KernelInfo kernel = kernelTaking({Global, Value});
  kernel.parameters[1].type = {};
  Arguments arguments(kernel);
  const uint64_t zero = 0;
  arguments.setMemory(0, Memory::allocate(8));
  arguments.setValue(1, &zero);
  EXPECT_FALSE(arguments.areDisjoint(std::array{0U}));
}

} // namespace
} // namespace weft::runtime
