#pragma once

#include <chrono>

namespace weft::runtime {

using Clock = std::chrono::steady_clock;

/// Fractional, since a work-item may take less than a nanosecond.
using Duration = std::chrono::duration<double, std::nano>;

} // namespace weft::runtime
