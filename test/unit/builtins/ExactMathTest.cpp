// The math and common functions that have just one right result.

#include "test/unit/builtins/Exactly.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <numbers>

namespace weft::test {
namespace {

class ExactMath : public testing::TestWithParam<ValueType> {
protected:
  const ValueType type = GetParam(), integer = type.integer(32);

  Wide value(uint64_t bits) const { return decode(type, bits); }
  uint64_t bits(Wide number) const { return encode(type, number); }

  void check(const char *name, Wide (*reference)(Wide)) const {
    expectExactly(Operation::extended(name, {type}, {type}),
                  [&](const Column &x) { return Column{bits(reference(value(x[0])))}; });
  }

  /// Which of two zeros is the larger is left open.
  void check(const char *name, Wide (*reference)(Wide, Wide), bool comparesZeros = false) const {
    const auto apply = [&](const Column &x) -> std::optional<Column> {
      if (comparesZeros && value(x[0]) == 0 && value(x[1]) == 0) return std::nullopt;
      return Column{bits(reference(value(x[0]), value(x[1])))};
    };
    expectExactly(Operation::extended(name, {type}, {type, type}), apply, 8000);
  }

  /// Long double rounds first, which now and then spoils the rounding to double.
  uint64_t roundedOnce(const Column &x, auto function) const {
    const auto apply = [&]<class Real>(Real) {
      return bits(function(Real(value(x[0])), Real(value(x[1 % x.size()])), Real(value(x.back()))));
    };
    return type.bits == 64 ? apply(0.0) : type.bits == 32 ? apply(0.0F) : apply(0.0L);
  }
};

TEST_P(ExactMath, Rounding) {
  check("ceil", ceill);
  check("floor", floorl);
  check("rint", rintl);
  check("round", roundl);
  check("trunc", truncl);
}

TEST_P(ExactMath, SignsAndOrder) {
  check("fabs", fabsl);
  check("copysign", copysignl);
  check("sign", [](Wide x) { return std::isnan(x) ? 0 : x == 0 ? x : std::copysign(1.0L, x); });
  check("step", [](Wide edge, Wide x) -> Wide { return x < edge ? 0 : 1; });
  check("fmax", fmaxl, true);
  check("fmin", fminl, true);
  check("maxmag", fmaxmagl, true);
  check("minmag", fminmagl, true);
  expectExactly(Operation::extended("fclamp", {type}, {type, type, type}),
                [&](const Column &x) -> std::optional<Column> {
                  // OpenCL need not support signaling NaNs.
                  const auto signals = [&](uint64_t word) {
                    return std::isnan(value(word)) && !(word >> (precisionOf(type) - 2) & 1);
                  };
                  if (std::ranges::any_of(x, signals)) return std::nullopt;
                  const Wide result = std::fmin(std::fmax(value(x[0]), value(x[1])), value(x[2]));
                  return value(x[1]) > value(x[2]) || result == 0 ? std::nullopt : std::optional(Column{bits(result)});
                });
}

TEST_P(ExactMath, CorrectlyRounded) {
  const auto checkRounded = [&](const char *name, size_t operands, auto function) {
    expectExactly(
        Operation::extended(name, {type}, std::vector(operands, type)),
        [&](const Column &x) { return Column{roundedOnce(x, function)}; }, 30000);
  };
  checkRounded("sqrt", 1, [](auto x, auto, auto) { return std::sqrt(x); });
  checkRounded("fdim", 2, [](auto x, auto y, auto) { return std::fdim(x, y); });
  checkRounded("fma", 3, [](auto a, auto b, auto c) { return std::fma(a, b, c); });
}

TEST_P(ExactMath, Remainders) {
  check("fmod", fmodl);
  check("remainder", remainderl);
  expectExactly(Operation::extended("remquo", {type, integer}, {type, type}), [&](const Column &arguments) {
    const Wide x = value(arguments[0]), y = value(arguments[1]), rest = std::remainder(x, y);
    const Wide low = std::fmod(x, 128 * y), quotient = std::isnan(rest) ? 0 : std::rint((low - rest) / y);
    return Column{bits(rest), uint64_t(static_cast<int64_t>(quotient) % 128)};
  });
}

TEST_P(ExactMath, Exponents) {
  check("logb", logbl);
  expectExactly(Operation::extended("ilogb", {integer}, {type}), [&](const Column &x) {
    return Column{uint64_t(std::isnan(value(x[0])) ? INT_MAX : std::ilogb(value(x[0])))};
  });
  expectExactly(Operation::extended("frexp", {type, integer}, {type}), [&](const Column &x) {
    int exponent = 0;
    const Wide mantissa = std::frexp(value(x[0]), &exponent);
    return Column{bits(mantissa), uint64_t(std::isfinite(mantissa) ? exponent : 0)};
  });
  expectExactly(
      Operation::extended("ldexp", {type}, {type, integer}),
      [&](const Column &x) {
        return Column{bits(std::ldexp(value(x[0]), std::clamp<int>(signedValue(i32, x[1]), -5000, 5000)))};
      },
      30000);
}

TEST_P(ExactMath, WholeAndFraction) {
  expectExactly(Operation::extended("modf", {type, type}, {type}), [&](const Column &x) {
    Wide whole = 0;
    const Wide fraction = std::modf(value(x[0]), &whole);
    return Column{bits(fraction), bits(whole)};
  });
  expectExactly(Operation::extended("fract", {type, type}, {type}), [&](const Column &arguments) {
    const Wide x = value(arguments[0]);
    uint64_t fraction = roundedOnce(arguments, [](auto y, auto, auto) { return y - std::floor(y); });
    if (fraction == bits(1)) --fraction;
    return Column{x == 0 || std::isinf(x) ? bits(std::copysign(0.0L, x)) : fraction, bits(std::floor(x))};
  });
}

TEST_P(ExactMath, NextAfter) {
  expectExactly(
      Operation::extended("nextafter", {type}, {type, type}),
      [&](const Column &x) {
        const Wide from = value(x[0]), toward = value(x[1]);
        return Column{encode(type, std::nextafter(from, toward), from < toward ? Rounding::RTP : Rounding::RTN)};
      },
      8000);
}

TEST_P(ExactMath, Nan) {
  expectExactly(Operation::extended("nan", {type}, {type.integer(type.bits)}),
                [&](const Column &) { return Column{bits(NAN)}; });
}

TEST_P(ExactMath, SecondResultsAgreeWithTheSingleFunctions) {
  const std::vector<Column> arguments = sampleArguments({type}, 2000);
  const auto expectSame = [&](const Column &found, const char *name) {
    const Column wanted = Operation::extended(name, {type}, {type}).run(arguments).front();
    EXPECT_TRUE(std::ranges::equal(found, wanted, [&](uint64_t a, uint64_t b) { return areSame(type, a, b); })) << name;
  };
  const std::vector<Column> both = Operation::extended("sincos", {type, type}, {type}).run(arguments);
  expectSame(both[0], "sin");
  expectSame(both[1], "cos");

  const std::vector<Column> gamma = Operation::extended("lgamma_r", {type, integer}, {type}).run(arguments);
  expectSame(gamma[0], "lgamma");
  for (size_t index = 0; index < gamma[1].size(); ++index) {
    const Wide x = value(arguments[0][index]);
    const int sign = x <= 0 && x == std::floor(x) ? 0 : std::signbit(std::tgamma(x)) ? -1 : 1;
    ASSERT_TRUE(std::isnan(x) || signedValue(i32, gamma[1][index]) == sign) << x;
  }
}

TEST_P(ExactMath, Formulas) {
  const auto expectNear = [&](const char *name, const std::vector<Wide> &numbers, Wide wanted, double ulp) {
    std::vector<Column> arguments;
    arguments.reserve(numbers.size());
    for (const Wide number : numbers) arguments.emplace_back(type.components, bits(number));
    const Column result = Operation::extended(name, {type}, std::vector(numbers.size(), type)).run(arguments).front();
    EXPECT_LE(errorInUlp(type, value(result.back()), wanted), ulp) << name;
  };
  expectNear("degrees", {3}, 540 / std::numbers::pi_v<Wide>, 2);
  expectNear("radians", {100}, std::numbers::pi_v<Wide> / 1.8L, 2);
  expectNear("mad", {3, 5, -2}, 13, 0);
  expectNear("mix", {2, 10, 0.25}, 4, 0);
  expectNear("smoothstep", {1, 5, 2}, 0.15625, 0);
  expectNear("smoothstep", {1, 5, 7}, 1, 0);
}

INSTANTIATE_TEST_SUITE_P(, ExactMath, testing::Values(f16, f32, f64, f32.times(3)),
                         [](const auto &test) { return test.param.name().substr(1); });

} // namespace
} // namespace weft::test
