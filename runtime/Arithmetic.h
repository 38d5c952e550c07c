#pragma once

#include "abi/Launch.h"

namespace weft::runtime {

constexpr uint64_t divideRoundingUp(uint64_t value, uint64_t divisor) {
  return value / divisor + (value % divisor != 0);
}

constexpr uint64_t roundUp(uint64_t value, uint64_t multiple) { return divideRoundingUp(value, multiple) * multiple; }

constexpr uint64_t volume(const abi::Size3 &size) { return size[0] * size[1] * size[2]; }

} // namespace weft::runtime
