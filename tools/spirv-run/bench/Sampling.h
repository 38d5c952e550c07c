#pragma once

#include "bench/Statistics.h"

#include <functional>
#include <string>

namespace spirv_run {

/// Warms up, and then times launches until their median is known to 1% or `seconds` are over.
///
/// `restore` runs before each launch, outside the timed span. A sample of very short launches is the mean of
/// several, since the clock's steps would show. `subject` is for the progress line.
Statistics sampleLaunches(const std::function<void()> &launch, const std::function<void()> &restore, double seconds,
                          const std::string &subject);

} // namespace spirv_run
