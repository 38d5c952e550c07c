#pragma once

#include "abi/Launch.h"

namespace weft::runtime {

using abi::volume;

constexpr uint64_t divideRoundingUp(uint64_t value, uint64_t divisor) {
  return value / divisor + (value % divisor != 0);
}

constexpr uint64_t roundUp(uint64_t value, uint64_t multiple) { return divideRoundingUp(value, multiple) * multiple; }

} // namespace weft::runtime
