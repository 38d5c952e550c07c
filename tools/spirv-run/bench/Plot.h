#pragma once

#include "bench/Measurement.h"

namespace spirv_run {

/// Draws a sweep as SVG. The first key's values go across, and each combination of the others is a line. The height is
/// the first rate beside its peak, or else the time. Whiskers show the quartiles, and rings the baseline.
std::string plot(const std::vector<Sweep> &sweeps, const std::vector<Measurement> &measurements);

} // namespace spirv_run
