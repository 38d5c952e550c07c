#include "test/unit/builtins/Numbers.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace weft::test {
namespace {

constexpr Wide infinity = std::numeric_limits<Wide>::infinity();

uint64_t signBitOf(ValueType type) { return uint64_t(1) << (type.bits - 1); }
uint64_t infinityBitsOf(ValueType type) { return uint64_t(2 * largestExponentOf(type) + 1) << (precisionOf(type) - 1); }

/// That of the binade that `value` is in. Subnormal numbers count with the first normal ones.
int exponentOf(ValueType type, Wide value) {
  return std::clamp(std::ilogb(value), 1 - largestExponentOf(type), largestExponentOf(type));
}

Wide overflowBoundOf(ValueType type) { return std::ldexp(1.0L, largestExponentOf(type) + 1); }

Column specialIntegers(ValueType type) {
  Column values;
  for (const unsigned power : {0, 1, 2, 7, 8, 11, 15, 16, 24, 31, 32, 53, 63})
    for (const int step : {-1, 0, 1}) {
      const uint64_t value = (uint64_t(1) << power) + step;
      if (power < type.bits) values.insert(values.end(), {truncated(type, value), truncated(type, -value)});
    }
  return values;
}

Column specialFloats(ValueType type) {
  const Wide largest = overflowBoundOf(type), smallestNormal = 4 / largest;
  Column values = {0,
                   1,
                   infinityBitsOf(type) - 1,
                   infinityBitsOf(type),
                   encode(type, NAN),
                   encode(type, 1.5),
                   encode(type, 2.5),
                   encode(type, 3)};
  for (const Wide value :
       {smallestNormal, 0.5L, 1.0L, 2.0L, std::ldexp(1.0L, precisionOf(type) - 1), std::sqrt(largest),
        std::log(largest), std::log(2 * largest), std::log10(largest), std::log2(largest)})
    for (const int step : {-1, 0, 1}) values.push_back(encode(type, value) + step);
  for (size_t index = values.size(); index-- > 0;) values.push_back(values[index] | signBitOf(type));
  return values;
}

} // namespace

int precisionOf(ValueType type) { return type.bits == 16 ? 11 : type.bits == 32 ? 24 : 53; }
int largestExponentOf(ValueType type) { return (1 << (type.bits - precisionOf(type) - 1)) - 1; }

Wide decode(ValueType type, uint64_t bits) {
  const int fractionBits = precisionOf(type) - 1;
  const uint64_t magnitude = bits & (signBitOf(type) - 1);
  const int field = std::max(static_cast<int>(magnitude >> fractionBits), 1);
  Wide value = magnitude == infinityBitsOf(type) ? infinity : NAN;
  if (magnitude < infinityBitsOf(type))
    value = std::ldexp(Wide(magnitude - (uint64_t(field - 1) << fractionBits)),
                       field - largestExponentOf(type) - fractionBits);
  return bits & signBitOf(type) ? -value : value;
}

Wide roundToInteger(Wide value, Rounding rounding) {
  switch (rounding) {
  case Rounding::RTZ: return std::trunc(value);
  case Rounding::RTP: return std::ceil(value);
  case Rounding::RTN: return std::floor(value);
  case Rounding::RTE: break;
  }
  return std::rint(value);
}

uint64_t encode(ValueType type, Wide value, Rounding rounding) {
  const int fractionBits = precisionOf(type) - 1;
  const uint64_t sign = std::signbit(value) ? signBitOf(type) : 0;
  if (!std::isfinite(value)) return sign | infinityBitsOf(type) | uint64_t(std::isnan(value)) << (fractionBits - 1);

  const Wide bound = std::nextafter(overflowBoundOf(type), 0.0L);
  value = std::clamp(value, -bound, bound);
  const int exponent = exponentOf(type, value);
  const auto steps =
      static_cast<uint64_t>(std::abs(roundToInteger(std::ldexp(value, fractionBits - exponent), rounding)));
  return sign | ((uint64_t(exponent + largestExponentOf(type) - 1) << fractionBits) + steps);
}

bool areSame(ValueType type, uint64_t a, uint64_t b) {
  return a == b || (type.kind == 'f' && std::isnan(decode(type, a)) && std::isnan(decode(type, b)));
}

double errorInUlp(ValueType type, Wide result, Wide exact) {
  if (std::isnan(result) || std::isnan(exact)) return std::isnan(result) == std::isnan(exact) ? 0 : INFINITY;
  const Wide bound = overflowBoundOf(type);
  const Wide difference = std::clamp(result, -bound, bound) - std::clamp(exact, -bound, bound);
  return static_cast<double>(std::ldexp(std::abs(difference), precisionOf(type) - 1 - exponentOf(type, exact)));
}

Column specialValues(ValueType type) { return type.kind == 'f' ? specialFloats(type) : specialIntegers(type); }

uint64_t randomValue(ValueType type, Random &random) {
  const uint64_t bits = random(), choice = random() % 8, size = random();
  if (type.kind == 'i') return truncated(type, signedValue(type, bits) >> (choice < 2 ? 0 : size % type.bits));

  const Wide unit = Wide(static_cast<int64_t>(bits)) * 0x1p-63L;
  switch (choice) {
  case 0:
  case 1: return truncated(type, bits);
  case 2: return encode(type, 1 + std::ldexp(unit, -int(size % precisionOf(type))));
  case 3: return encode(type, std::rint(std::ldexp(unit, int(size % 44))) * std::numbers::pi_v<Wide> / 2);
  case 4: return encode(type, unit);
  default: return encode(type, std::ldexp(unit, int(size % 14) - 3));
  }
}

std::vector<Column> sampleArguments(const std::vector<ValueType> &types, size_t count) {
  Random random(types.size() * 1000 + types.front().bits);
  std::vector<Column> specials, columns(types.size());
  size_t combinations = 1;
  for (const ValueType &type : types) combinations *= specials.emplace_back(specialValues(type)).size();

  const size_t specialRows = std::min(combinations, count);
  for (size_t row = 0; row < specialRows + count; ++row) {
    size_t combination = specialRows == combinations ? row : random();
    for (size_t operand = 0; operand < types.size(); ++operand) {
      const Column &values = specials[operand];
      for (unsigned component = 0; component < types[operand].components; ++component) {
        const size_t special = component == 0 ? combination : random();
        columns[operand].push_back(row < specialRows ? values[special % values.size()]
                                                     : randomValue(types[operand], random));
      }
      combination /= values.size();
    }
  }
  return columns;
}

int64_t signedValue(ValueType type, uint64_t bits) {
  return static_cast<int64_t>(bits << (64 - type.bits)) >> (64 - type.bits);
}

} // namespace weft::test
