#pragma once

// Floats of every size as long double, which holds them exactly and has 11 bits to spare for references.

#include "test/unit/builtins/Elementwise.h"

#include <random>

namespace weft::test {

using Wide = long double;
using Random = std::mt19937_64;

/// In the order of SPIR-V's FP Rounding Mode.
enum class Rounding { RTE, RTZ, RTP, RTN };

int precisionOf(ValueType type);
int largestExponentOf(ValueType type);

Wide decode(ValueType type, uint64_t bits);
uint64_t encode(ValueType type, Wide value, Rounding rounding = Rounding::RTE);
Wide roundToInteger(Wide value, Rounding rounding);

/// The same bits, or both NaN.
bool areSame(ValueType type, uint64_t a, uint64_t b);

/// Infinite for a wrong NaN. An infinity counts as the power of two after the largest number.
double errorInUlp(ValueType type, Wide result, Wide exact);

/// Zeros, infinities, NaN, the ends of each range, small integers and halves, and their neighbours.
Column specialValues(ValueType type);

/// For a float type: any bits, moderate numbers, and numbers close to 1 or to a multiple of pi / 2.
/// For an integer type: numbers of any length and sign.
uint64_t randomValue(ValueType type, Random &random);

/// A column for each type: every combination of special values, at most `count` of them, and then `count` seeded rows.
std::vector<Column> sampleArguments(const std::vector<ValueType> &types, size_t count);

int64_t signedValue(ValueType type, uint64_t bits);
inline uint64_t truncated(ValueType type, uint64_t bits) { return bits & ~uint64_t(0) >> (64 - type.bits); }

} // namespace weft::test
