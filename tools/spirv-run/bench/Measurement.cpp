#include "bench/Measurement.h"

#include "Terminal.h"
#include "bench/Peak.h"
#include "bench/Sampling.h"

namespace spirv_run {
namespace {

Statistics timeLaunches(const Invocation &invocation, Instance &instance, const std::vector<unsigned> &restored,
                        const std::string &subject) {
  std::function<void()> restore;
  if (!restored.empty())
    restore = [&] {
      for (const unsigned index : restored) instance.write(index, invocation.storage(index).bytes);
    };
  instance.prepareForTiming();
  const OutputDiversion diversion(OutputDiversion::Target::Nowhere);
  return sampleLaunches([&] { instance.launch(); }, restore, invocation.command.seconds, subject);
}

Json toJson(const Statistics &seconds) {
  return {{"median", seconds.median},
          {"lower_quartile", seconds.lowerQuartile},
          {"upper_quartile", seconds.upperQuartile},
          {"minimum", seconds.minimum},
          {"maximum", seconds.maximum},
          {"mean", seconds.mean},
          {"noise", seconds.noise},
          {"samples", seconds.count},
          {"histogram", seconds.histogram},
          {"histogram_end", seconds.histogramEnd}};
}

} // namespace

void setUpForTiming() {
  setenv("WEFT_SPECIALIZE", "always", 0);
  setenv("WEFT_CACHE", "0", 0);
}

Measurement measure(const Invocation &invocation, const Device &device, Instance &instance, const Results &first,
                    const std::string &subject) {
  const Command &command = invocation.command;
  const std::vector<unsigned> restored = command.restores ? first.changed : std::vector<unsigned>();
  Measurement result{.kernel = invocation.signature().name,
                     .device = device,
                     .range = command.range,
                     .buildSeconds = instance.buildSeconds,
                     .firstLaunchSeconds = first.launchSeconds,
                     .wasRestored = !restored.empty(),
                     .seconds = timeLaunches(invocation, instance, restored, subject)};
  result.device.threads = device.threadsFor(command);

  const auto addRate = [&](const char *name, const char *unit, double work, double (*peak)(const Invocation &)) {
    if (work == 0) return;
    result.rates.push_back({name, unit, work, work / result.seconds.median});
    if (device.isCpu) result.rates.back().peak = peak(invocation);
  };
  addRate("flops", "FLOP/s", command.flops, peakFlops);
  addRate("bytes", "B/s", command.bytes, peakBandwidth);
  return result;
}

Json toJson(const Measurement &measurement) {
  const Device &device = measurement.device;
  Json json{{"sweep", Json::object()},
            {"kernel", measurement.kernel},
            {"device",
             {{"name", device.name},
              {"description", device.description},
              {"driver", device.driver},
              {"threads", device.threads}}},
            {"global", toJson(measurement.range.global)},
            {"local", toJson(measurement.range.local)},
            {"build_seconds", measurement.buildSeconds},
            {"first_launch_seconds", measurement.firstLaunchSeconds},
            {"restored", measurement.wasRestored},
            {"seconds", toJson(measurement.seconds)}};
  for (const auto &[key, value] : measurement.point) json["sweep"][key] = value;
  for (const Rate &rate : measurement.rates)
    json[rate.name] = {
        {"per_launch", rate.work}, {"per_second", rate.perSecond}, {"peak", rate.peak ? Json(*rate.peak) : Json()}};
  if (const auto &change = measurement.change)
    json["baseline"] = {{"median", change->earlierMedian},
                        {"verdict", std::array{"same", "faster", "slower"}[static_cast<int>(change->verdict)]}};
  return json;
}

} // namespace spirv_run
