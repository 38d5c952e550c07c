#pragma once

#include "Invocation.h"

namespace spirv_run {

// The most that this machine does for a launch like the invocation's, found by running small kernels on Weft with as
// many threads. Each is measured once in a process.

/// Operations per second, where a multiply-add is two. They are on `f64` if any of the arrays is, else on `f32`.
double peakFlops(const Invocation &invocation);

/// Bytes read and written per second, over as much memory as the arrays take, and so in the same level of the caches.
double peakBandwidth(const Invocation &invocation);

} // namespace spirv_run
