#include "bench/Statistics.h"

#include <algorithm>
#include <cmath>

namespace spirv_run {
namespace {

constexpr size_t histogramSteps = 16;

double quantile(const std::vector<double> &sorted, double share) {
  const double rank = std::clamp(share, 0.0, 1.0) * static_cast<double>(sorted.size() - 1);
  return std::lerp(sorted[std::floor(rank)], sorted[std::ceil(rank)], rank - std::floor(rank));
}

} // namespace

Statistics summarize(std::vector<double> samples) {
  std::ranges::sort(samples);
  const auto count = static_cast<double>(samples.size());
  Statistics result{.count = samples.size(),
                    .minimum = samples.front(),
                    .lowerQuartile = quantile(samples, 0.25),
                    .median = quantile(samples, 0.5),
                    .upperQuartile = quantile(samples, 0.75),
                    .maximum = samples.back(),
                    .mean = std::ranges::fold_left(samples, 0.0, std::plus()) / count,
                    .histogram = std::vector<size_t>(histogramSteps),
                    .histogramEnd = quantile(samples, 0.95)};

  // The share of samples below the true median is binomial, whatever their distribution.
  const double reach = 1.96 * std::sqrt(0.25 / count);
  result.noise = (quantile(samples, 0.5 + reach) - quantile(samples, 0.5 - reach)) / 2 / result.median;

  const double range = result.histogramEnd - result.minimum;
  for (const double sample : samples) {
    const double step = range > 0 ? (sample - result.minimum) / range * histogramSteps : 0;
    ++result.histogram[std::min<double>(step, histogramSteps - 1)];
  }
  return result;
}

} // namespace spirv_run
