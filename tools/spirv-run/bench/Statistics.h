#pragma once

#include <cstddef>
#include <vector>

namespace spirv_run {

/// Of times in seconds. Interruptions only ever add time, and can add a lot, so all but the mean go by rank.
struct Statistics {
  size_t count = 0;
  double minimum = 0;
  double lowerQuartile = 0;
  double median = 0;
  double upperQuartile = 0;
  double maximum = 0;
  double mean = 0;

  /// How far off the median may be, as a share of it: half of its 95% confidence interval.
  double noise = 0;

  /// Equal steps from the minimum to `histogramEnd`. The last also counts the few samples beyond.
  std::vector<size_t> histogram;
  double histogramEnd = 0;

  /// Half the distance between the quartiles, as a share of the median.
  double spread() const { return (upperQuartile - lowerQuartile) / 2 / median; }
};

/// There is at least one sample, and all are positive.
Statistics summarize(std::vector<double> samples);

} // namespace spirv_run
