#pragma once

#include "bench/Statistics.h"

#include <functional>
#include <string>

namespace spirv_run {

/// Warms up, and then times launches until their median is known to 1% or `seconds` are over.
///
/// `restore` runs before each launch, outside the timed span. Where there is none, a sample is the mean of enough
/// launches that reading the clock doesn't count. `subject` is for the progress line.
Statistics sampleLaunches(const std::function<void()> &launch, const std::function<void()> &restore, double seconds,
                          const std::string &subject);

} // namespace spirv_run
