// Functions of whole vectors.

#include "test/unit/builtins/Numbers.h"

#include <gtest/gtest.h>

#include <cmath>

namespace weft::test {
namespace {

using Vector = std::vector<Wide>;

class Geometric : public testing::TestWithParam<ValueType> {
protected:
  const ValueType type = GetParam(), scalar = type.times(1);

  Vector vectorAt(const Column &column, size_t row) const {
    Vector result;
    for (unsigned index = 0; index < type.components; ++index)
      result.push_back(decode(type, column[row * type.components + index]));
    return result;
  }

  static Wide length(const Vector &vector) {
    Wide squares = 0;
    for (const Wide component : vector) squares += component * component;
    return std::sqrt(squares);
  }

  static Vector normalize(Vector vector) {
    if (std::isinf(length(vector)))
      for (Wide &component : vector) component = std::isinf(component) ? std::copysign(1.0L, component) : 0 * component;
    if (const Wide size = length(vector); size != 0)
      for (Wide &component : vector) component /= size;
    return vector;
  }
};

TEST_P(Geometric, LengthNeitherOverflowsNorUnderflows) {
  const std::vector<Column> arguments = sampleArguments({type}, 10000);
  const Column lengths = Operation::extended("length", {scalar}, {type}).run(arguments).front();
  const double limit = (type.bits == 16 ? 0.25 : 2.75) + 0.5 * type.components;
  for (size_t row = 0; row < lengths.size(); ++row)
    ASSERT_LE(errorInUlp(type, decode(type, lengths[row]), length(vectorAt(arguments[0], row))), limit) << row;
}

TEST_P(Geometric, Distance) {
  const std::vector<Column> arguments = sampleArguments({type, type}, 10000);
  const Column distances = Operation::extended("distance", {scalar}, {type, type}).run(arguments).front();
  for (size_t row = 0; row < distances.size(); ++row) {
    Vector difference = vectorAt(arguments[0], row);
    const Vector second = vectorAt(arguments[1], row);
    for (unsigned index = 0; index < type.components; ++index) difference[index] -= second[index];
    ASSERT_LE(errorInUlp(type, decode(type, distances[row]), length(difference)), 2 * type.components) << row;
  }
}

TEST_P(Geometric, Normalize) {
  const std::vector<Column> arguments = sampleArguments({type}, 10000);
  const Column results = Operation::extended("normalize", {type}, {type}).run(arguments).front();
  const double limit = (type.bits == 16 ? 1 : 2) + type.components;
  for (size_t row = 0; row < results.size() / type.components; ++row) {
    const Vector found = vectorAt(results, row), wanted = normalize(vectorAt(arguments[0], row));
    for (unsigned index = 0; index < type.components; ++index)
      ASSERT_LE(errorInUlp(type, found[index], wanted[index]), limit)
          << row << ": " << vectorAt(arguments[0], row)[index];
  }
}

INSTANTIATE_TEST_SUITE_P(, Geometric, testing::Values(f32, f16.times(3), f32.times(2), f32.times(4), f64.times(3)),
                         [](const auto &test) { return test.param.name().substr(1); });

Column floats(const Vector &values) {
  Column column;
  for (const Wide value : values) column.push_back(encode(f32, value));
  return column;
}

TEST(VectorFunctions, Products) {
  const ValueType four = f32.times(4);
  const std::vector<Column> arguments = {floats({1, 2, 3, 4}), floats({5, 7, 11, 13})};
  EXPECT_EQ(Operation::core("OpDot", {f32}, {four, four}).run(arguments)[0], floats({104}));
  EXPECT_EQ(Operation::extended("cross", {four}, {four, four}).run(arguments)[0], floats({1, 4, -3, 0}));
}

TEST(VectorFunctions, FastForms) {
  const ValueType two = f32.times(2);
  EXPECT_EQ(Operation::extended("fast_length", {f32}, {two}).run({floats({3, 4})})[0], floats({5}));
  EXPECT_EQ(Operation::extended("fast_distance", {f32}, {two, two}).run({floats({4, 6}), floats({1, 2})})[0],
            floats({5}));
  const Column units = Operation::extended("fast_normalize", {two}, {two}).run({floats({3, -4, 0, 0})})[0];
  const Vector wanted = {0.6, -0.8, 0, 0};
  for (size_t index = 0; index < wanted.size(); ++index)
    EXPECT_LE(errorInUlp(f32, decode(f32, units[index]), wanted[index]), 8192);
}

TEST(VectorFunctions, ShufflesIgnoreTheHigherBitsOfTheMask) {
  const ValueType four = i16.times(4), eight = i16.times(8);
  const Column first = {10, 11, 12, 13}, second = {14, 15, 16, 17}, mask = {7, 0, 5, 2, 0x8009, 3, 12, 6};
  EXPECT_EQ(Operation::extended("shuffle", {eight}, {four, eight}).run({first, mask})[0],
            (Column{13, 10, 11, 12, 11, 13, 10, 12}));
  EXPECT_EQ(Operation::extended("shuffle2", {eight}, {four, four, eight}).run({first, second, mask})[0],
            (Column{17, 10, 15, 12, 11, 13, 14, 16}));
}

} // namespace
} // namespace weft::test
