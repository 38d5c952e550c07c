#pragma once

#include "bench/Measurement.h"

namespace spirv_run {

/// As "gemm on weft (znver4 with 512-bit vectors, 2 threads)", without what differs among the measurements.
std::string titleOf(const std::vector<Measurement> &measurements);

/// For standard output: a few lines on a measurement that has no point, else a table with a row for each point.
std::string format(const std::vector<Measurement> &measurements);

} // namespace spirv_run
