// The integer functions, against arithmetic in 128 bits.

#include "test/unit/builtins/Exactly.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

namespace weft::test {
namespace {

__extension__ using Signed = __int128;
__extension__ using Unsigned = unsigned __int128;

class IntegerFunctions : public testing::TestWithParam<ValueType> {
protected:
  const ValueType type = GetParam();

  /// Checks `s_<name>` and `u_<name>`. The reference takes three numbers and a function that saturates.
  void checkBothSigns(const std::string &name, size_t operands, auto reference) const {
    const Signed highest = (Signed(1) << (type.bits - 1)) - 1;
    const std::vector inputs(operands, type);
    expectExactly(Operation::extended("s_" + name, {type}, inputs), [&](const Column &x) {
      const auto number = [&](size_t index) -> Signed { return signedValue(type, x[index % operands]); };
      const auto saturate = [&](Signed value) { return std::clamp(value, -highest - 1, highest); };
      return Column{uint64_t(reference(number(0), number(1), number(2), saturate))};
    });
    expectExactly(Operation::extended("u_" + name, {type}, inputs), [&](const Column &x) {
      const auto number = [&](size_t index) -> Unsigned { return x[index % operands]; };
      const auto saturate = [&](Unsigned value) {
        return name == "sub_sat" && value >> 64 != 0 ? 0 : std::min<Unsigned>(value, 2 * highest + 1);
      };
      return Column{uint64_t(reference(number(0), number(1), number(2), saturate))};
    });
  }

  void check(const char *name, size_t operands, auto reference) const {
    expectExactly(Operation::extended(name, {type}, std::vector(operands, type)),
                  [&](const Column &x) { return Column{uint64_t(reference(x))}; });
  }
};

TEST_P(IntegerFunctions, Order) {
  checkBothSigns("abs", 1, [](auto a, auto, auto, auto) { return a > 0 ? a : -a; });
  checkBothSigns("abs_diff", 2, [](auto a, auto b, auto, auto) { return std::max(a, b) - std::min(a, b); });
  checkBothSigns("max", 2, [](auto a, auto b, auto, auto) { return std::max(a, b); });
  checkBothSigns("min", 2, [](auto a, auto b, auto, auto) { return std::min(a, b); });
  checkBothSigns("clamp", 3, [](auto a, auto b, auto c, auto) { return std::min(std::max(a, b), c); });
}

TEST_P(IntegerFunctions, Sums) {
  checkBothSigns("add_sat", 2, [](auto a, auto b, auto, auto saturate) { return saturate(a + b); });
  checkBothSigns("sub_sat", 2, [](auto a, auto b, auto, auto saturate) { return saturate(a - b); });
  checkBothSigns("hadd", 2, [](auto a, auto b, auto, auto) { return (a + b) >> 1; });
  checkBothSigns("rhadd", 2, [](auto a, auto b, auto, auto) { return (a + b + 1) >> 1; });
}

TEST_P(IntegerFunctions, Products) {
  checkBothSigns("mul_hi", 2, [&](auto a, auto b, auto, auto) { return a * b >> type.bits; });
  checkBothSigns("mad_hi", 3, [&](auto a, auto b, auto c, auto) { return (a * b >> type.bits) + c; });
  checkBothSigns("mad_sat", 3, [](auto a, auto b, auto c, auto saturate) { return saturate(a * b + c); });
  if (type.bits != 32) return;
  checkBothSigns("mul24", 2, [](auto a, auto b, auto, auto) { return a * b; });
  checkBothSigns("mad24", 3, [](auto a, auto b, auto c, auto) { return a * b + c; });
}

TEST_P(IntegerFunctions, Bits) {
  check("clz", 1, [&](const Column &x) { return type.bits - std::bit_width(x[0]); });
  check("ctz", 1, [&](const Column &x) { return std::min<unsigned>(std::countr_zero(x[0]), type.bits); });
  check("popcount", 1, [](const Column &x) { return std::popcount(x[0]); });
  check("rotate", 2,
        [&](const Column &x) { return (Unsigned(x[0]) << type.bits | x[0]) >> (type.bits - x[1] % type.bits); });
  check("bitselect", 3, [](const Column &x) { return (x[0] & ~x[2]) | (x[1] & x[2]); });
  check("select", 3, [&](const Column &x) { return x[type.components > 1 ? signedValue(type, x[2]) < 0 : x[2] != 0]; });
  if (type.bits == 64) return;
  expectExactly(Operation::extended("s_upsample", {type.integer(2 * type.bits)}, {type, type}),
                [&](const Column &x) { return Column{x[0] << type.bits | x[1]}; });
}

INSTANTIATE_TEST_SUITE_P(, IntegerFunctions, testing::Values(i8, i16.times(2), i32, i64),
                         [](const auto &test) { return test.param.name().substr(1); });

TEST(IntegerDotProducts, PackedAndSaturated) {
  for (const auto &[name, firstIsSigned, secondIsSigned] :
       {std::tuple("OpSDot", true, true), {"OpUDot", false, false}, {"OpSUDot", true, false}}) {
    const bool aIsSigned = firstIsSigned, bIsSigned = secondIsSigned;
    const auto dot = [&](const Column &x) {
      const auto byte = [](uint64_t bits, bool isSigned) {
        return isSigned ? signedValue(i8, bits) : int64_t(bits & 0xff);
      };
      int64_t sum = 0;
      for (const int shift : {0, 8, 16, 24}) sum += byte(x[0] >> shift, aIsSigned) * byte(x[1] >> shift, bIsSigned);
      return sum;
    };
    Operation plain = Operation::core(name, {i32}, {i32, i32});
    Operation accumulated = Operation::core(name + std::string("AccSat"), {i32}, {i32, i32, i32});
    plain.body += " PackedVectorFormat4x8Bit";
    accumulated.body += " PackedVectorFormat4x8Bit";
    expectExactly(plain, [&](const Column &x) { return Column{uint64_t(dot(x))}; });
    expectExactly(accumulated, [&](const Column &x) {
      return Column{aIsSigned ? std::clamp<int64_t>(dot(x) + signedValue(i32, x[2]), INT32_MIN, INT32_MAX)
                              : std::min<uint64_t>(dot(x) + x[2], UINT32_MAX)};
    });
  }
}

TEST(IntegerDotProducts, OfVectors) {
  const Operation operation = Operation::core("OpSUDot", {i64}, {i16.times(3), i16.times(3)});
  EXPECT_EQ(operation.run({{0xffff, 2, 3}, {0xffff, 10, 100}})[0], Column{uint64_t(-65535 + 320)});
}

} // namespace
} // namespace weft::test
