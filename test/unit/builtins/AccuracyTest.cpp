// The functions that are not exact, against the C library's long double.

#include "builtins/Accuracy.h"
#include "test/unit/builtins/MathFunctions.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace weft::test {
namespace {

constexpr size_t sampleSize = 20000;

const MathFunction &functionNamed(std::string_view name) {
  return *std::ranges::find(mathFunctions(), name, &MathFunction::name);
}

void expectWithin(double limit, const MathFunction &function, const Operation &operation, bool isStrict = true) {
  const WorstError worst = measureError(function, operation, sampleSize, isStrict);
  EXPECT_LE(worst.ulp, limit) << operation.body << ": " << worst;
}

class Accuracy : public testing::TestWithParam<MathFunction> {
protected:
  const MathFunction &function = GetParam();
  const builtins::Accuracy &stated = *builtins::findAccuracy(function.name);
};

TEST_P(Accuracy, MeetsOpenClsLimitAndTheStatedBound) {
  expectWithin(std::min(function.limitInHalf, builtins::Accuracy::roundedFromWider), function, function.operation(f16));
  expectWithin(std::min(function.limit, stated.inFloat), function, function.operation(f32));
  expectWithin(std::min(function.limit, stated.inDouble), function, function.operation(f64));
}

TEST_P(Accuracy, MeetsTheBoundThatACallAsksFor) {
  const auto check = [&](ValueType type, double bound, bool isStrict) {
    if (bound == builtins::Accuracy::none) return;
    const float atLeastBound = std::nextafter(static_cast<float>(bound), INFINITY);
    expectWithin(bound, function, function.operation(type).withMaxError(atLeastBound), isStrict);
  };
  check(f32, builtins::Accuracy::roundedFromWider, true);
  check(f32, stated.native, false);
  check(f64, stated.precise, true);
}

INSTANTIATE_TEST_SUITE_P(, Accuracy, testing::ValuesIn(mathFunctions().begin(), mathFunctions().end()),
                         [](const auto &test) { return test.param.name; });

TEST(Implementations, ABoundThatNothingMeetsIsABuildError) {
  try {
    functionNamed("sin").operation(f64).withMaxError(0.5).compile();
    ADD_FAILURE() << "the module was accepted";
  } catch (const Error &error) {
    EXPECT_EQ(error.kind(), Error::Kind::Unsupported);
    EXPECT_TRUE(std::string_view(error.what()).contains("sin for 64-bit floats is within 0.5")) << error.what();
  }
}

TEST(Implementations, HalfPrecisionFunctionsMeetTheirLimit) {
  for (const char *name : {"cos", "exp", "exp10", "exp2", "log", "log10", "log2", "powr", "rsqrt", "sin", "tan"})
    expectWithin(8192, functionNamed(name), functionNamed(name).operation(f32, "half_"), false);
}

/// The worst error on evenly spaced arguments: absolute for results below 1, and otherwise relative.
Wide worstMixedError(const Operation &operation, Wide (*reference)(Wide, Wide), Wide low, Wide high) {
  const ValueType type = operation.outputs.front();
  Column arguments(sampleSize);
  for (size_t row = 0; row < sampleSize; ++row)
    arguments[row] = encode(type, low + (high - low) * (row + 0.5L) / sampleSize);
  const Column results = operation.run(std::vector(operation.inputs.size(), arguments)).front();

  Wide worst = 0;
  for (size_t row = 0; row < sampleSize; ++row) {
    const Wide x = decode(type, arguments[row]), exact = reference(x, x);
    const Wide error = std::abs(decode(type, results[row]) - exact) / std::max(1.0L, std::abs(exact));
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  return worst;
}

TEST(Implementations, NativeFunctionsAreGoodToFiveDigits) {
  const std::tuple<const char *, Wide, Wide> ranges[] = {
      {"cos", -1e4, 1e4}, {"exp", -80, 80}, {"exp10", -30, 30}, {"exp2", -120, 120}, {"log", 0, 10},
      {"log10", 0, 10},   {"log2", 0, 10},  {"powr", 0, 15},    {"sin", -1e4, 1e4},  {"tan", -1.5, 1.5}};
  for (const auto &[name, low, high] : ranges) {
    const MathFunction &function = functionNamed(name);
    EXPECT_LT(worstMixedError(function.operation(f32, "native_"), function.reference, low, high), 1e-5) << name;
  }
}

TEST(Implementations, NativeReciprocalsAreGoodToFourteenBits) {
  EXPECT_LE(worstMixedError(Operation::extended("native_rsqrt", {f32}, {f32}), functionNamed("rsqrt").reference, 0, 2),
            0x1p-14);
  EXPECT_LE(worstMixedError(
                Operation::extended("native_recip", {f32}, {f32}), [](Wide x, Wide) { return 1 / x; }, -2, 2),
            0x1p-14);
}

TEST(Implementations, SinesOfHalfTurnsReachTheirCrests) {
  for (const ValueType type : {f32, f64}) {
    const Column crests = {encode(type, 1), encode(type, -1)};
    EXPECT_EQ(functionNamed("sinpi").operation(type).run({{encode(type, 0.5), encode(type, 3.5)}})[0], crests);
    EXPECT_EQ(functionNamed("cospi").operation(type).run({{encode(type, 0x1p30), encode(type, -7)}})[0], crests);
  }
}

/// Programs compare it with the host's to one unit in the last place, which is far less than OpenCL allows.
TEST(Implementations, SteepArcTangentsMakeUpForTheRoundingOfPi) {
  const MathFunction &function = functionNamed("atan");
  EXPECT_LT(worstMixedError(function.operation(f32), function.reference, 1.6, 2), 1.15 * 0x1p-23);
}

TEST(Implementations, OnlyFastMathFlagsRelaxAFunction) {
  const MathFunction &sine = functionNamed("sin");
  const Wide relaxed = worstMixedError(sine.operation(f32).with("FPFastMathMode Fast"), sine.reference, -4, 4);
  EXPECT_LT(relaxed, 1e-5);
  EXPECT_LT(worstMixedError(sine.operation(f32), sine.reference, -4, 4), relaxed / 2);
}

/// OpenCL sets no limit: near its zeros for negative arguments, only the absolute error is small.
TEST(Implementations, LogGammaIsClose) {
  for (const ValueType type : {f32, f64})
    for (const Wide end : {-30.0L, 3.0L, 1e3L, 1e30L})
      EXPECT_LT(worstMixedError(
                    Operation::extended("lgamma", {type}, {type}), [](Wide x, Wide) { return lgammal(x); }, 0, end),
                std::ldexp(32.0L, -precisionOf(type)))
          << type.name() << " up to " << end;
}

} // namespace
} // namespace weft::test
