// Conversions between all types, in every rounding mode.

#include "test/unit/builtins/Exactly.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace weft::test {
namespace {

constexpr std::pair<Rounding, const char *> modes[] = {{Rounding::RTE, "FPRoundingMode RTE"},
                                                       {Rounding::RTZ, "FPRoundingMode RTZ"},
                                                       {Rounding::RTP, "FPRoundingMode RTP"},
                                                       {Rounding::RTN, "FPRoundingMode RTN"}};

struct IntegerType {
  ValueType type;
  bool isSigned;

  Wide lowest() const { return isSigned ? -std::ldexp(1.0L, type.bits - 1) : 0; }
  Wide highest() const { return std::ldexp(1.0L, type.bits - isSigned) - 1; }
  Wide value(uint64_t bits) const { return isSigned ? Wide(signedValue(type, bits)) : Wide(bits); }
  std::string letter() const { return isSigned ? "S" : "U"; }

  uint64_t saturate(Wide number) const {
    number = std::isnan(number) ? 0 : std::clamp(number, lowest(), highest());
    return number < 0 ? static_cast<int64_t>(number) : static_cast<uint64_t>(number);
  }
};

constexpr IntegerType integerTypes[] = {{i8, true},  {i8, false},  {i16, true}, {i16, false},
                                        {i32, true}, {i32, false}, {i64, true}, {i64, false}};

class Conversion : public testing::TestWithParam<IntegerType> {
protected:
  const IntegerType integer = GetParam();
};

TEST_P(Conversion, FromFloats) {
  for (const ValueType real : {f16, f32, f64}) {
    const Operation plain = Operation::core("OpConvertFTo" + integer.letter(), {integer.type}, {real});
    for (const auto &mode : modes)
      expectExactly(plain.with(mode.second).with("SaturatedConversion"), [&](const Column &x) {
        return Column{integer.saturate(roundToInteger(decode(real, x[0]), mode.first))};
      });
    expectExactly(
        plain.with("FPRoundingMode RTP"),
        [&](const Column &x) -> std::optional<Column> {
          const Wide whole = std::ceil(decode(real, x[0]));
          const bool fits = whole >= integer.lowest() && whole <= integer.highest();
          return fits ? std::optional(Column{integer.saturate(whole)}) : std::nullopt;
        },
        4000);
  }
}

TEST_P(Conversion, ToFloats) {
  for (const ValueType real : {f16, f32, f64})
    for (const auto &mode : modes)
      expectExactly(Operation::core("OpConvert" + integer.letter() + "ToF", {real}, {integer.type}).with(mode.second),
                    [&](const Column &x) { return Column{encode(real, integer.value(x[0]), mode.first)}; });
}

TEST_P(Conversion, ToIntegers) {
  for (const IntegerType target : integerTypes) {
    const Operation operation = target.isSigned == integer.isSigned
                                    ? Operation::core("Op" + target.letter() + "Convert", {target.type}, {integer.type})
                                          .with("SaturatedConversion")
                                    : Operation::core("OpSatConvert" + integer.letter() + "To" + target.letter(),
                                                      {target.type}, {integer.type});
    expectExactly(operation, [&](const Column &x) { return Column{target.saturate(integer.value(x[0]))}; });
  }
}

INSTANTIATE_TEST_SUITE_P(, Conversion, testing::ValuesIn(integerTypes),
                         [](const auto &test) { return test.param.letter() + std::to_string(test.param.type.bits); });

TEST(FloatConversion, BetweenAllSizes) {
  for (const ValueType from : {f16, f32, f64})
    for (const ValueType to : {f16, f32, f64}) {
      if (from.bits == to.bits) continue;
      const Operation plain = Operation::core("OpFConvert", {to}, {from});
      expectExactly(plain, [&](const Column &x) { return Column{encode(to, decode(from, x[0]))}; }, 50000);
      for (const auto &mode : modes)
        expectExactly(plain.with(mode.second),
                      [&](const Column &x) { return Column{encode(to, decode(from, x[0]), mode.first)}; });
    }
}

TEST(FloatConversion, DoubleBecomesHalfWithOneRounding) {
  const Wide justOverTie = 1 + 0x1p-11L + 0x1p-40L;
  EXPECT_EQ(Operation::core("OpFConvert", {f16}, {f64}).run({{encode(f64, justOverTie)}})[0], Column{0x3c01});
}

/// The assembler is older than these instructions, so each follows a no-op as words: its length and its opcode.
TEST(FloatConversion, Bfloat) {
  const auto raw = [](unsigned opcode, ValueType to, ValueType from) {
    return Operation{{to}, {from}, "OpNop !" + std::to_string(4 << 16 | opcode) + " " + to.name() + " %result %x0"};
  };
  const Column floats = {0x3f808000, 0x3f818000, 0x3f808001, 0xbf807fff, 0x7f7fffff, 0x7f800001, 0xffffffff};
  EXPECT_EQ(raw(6116, i16, f32).run({floats})[0], (Column{0x3f80, 0x3f82, 0x3f81, 0xbf80, 0x7f80, 0x7fc0, 0xffff}));
  expectExactly(raw(6117, f32, i16), [](const Column &x) { return Column{x[0] << 16}; });
}

} // namespace
} // namespace weft::test
