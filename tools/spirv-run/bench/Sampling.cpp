#include "bench/Sampling.h"

#include "Clock.h"
#include "Terminal.h"
#include "Text.h"

namespace spirv_run {
namespace {

constexpr double lowNoise = 0.01;
constexpr double shortestBatch = 20e-6;
constexpr size_t fewestSamples = 3;
constexpr size_t fewestToJudgeNoise = 10;

/// Shares of the time limit. Samples in a row are alike, so low noise over a very short time proves little.
constexpr double warmUpShare = 0.2;
constexpr double leastShare = 0.3;

} // namespace

Statistics sampleLaunches(const std::function<void()> &launch, const std::function<void()> &restore, double seconds,
                          const std::string &subject) {
  Progress progress(subject);
  size_t batch = 1;
  const auto timeBatch = [&] {
    const size_t inRow = restore ? 1 : batch;
    double total = 0;
    for (size_t done = 0; done < batch; done += inRow) {
      if (restore) restore();
      total += secondsFor([&] {
        for (size_t index = 0; index < inRow; ++index) launch();
      });
    }
    return total;
  };

  const double warm = now() + warmUpShare * seconds;
  do {
    if (progress.isDue()) progress.show("warming up");
    if (secondsFor(timeBatch) < shortestBatch) batch *= 2;
  } while (now() < warm);

  std::vector<double> samples;
  const double start = now();
  for (size_t nextLook = fewestToJudgeNoise; samples.size() < fewestSamples || now() < start + seconds;) {
    samples.push_back(std::max(timeBatch(), 1e-9) / static_cast<double>(batch));
    if (progress.isDue())
      progress.show(counted(samples.size(), "sample") + ", the last " + withUnit(samples.back(), "s"));
    if (samples.size() < nextLook || now() < start + leastShare * seconds) continue;
    if (summarize(samples).noise <= lowNoise) break;
    nextLook = samples.size() * 5 / 4;
  }
  return summarize(std::move(samples));
}

} // namespace spirv_run
