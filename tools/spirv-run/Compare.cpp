#include "Signature.h"
#include "Terminal.h"
#include "Text.h"
#include "Verbs.h"
#include "bench/Summary.h"

#include <set>

namespace spirv_run {
namespace {

/// A device that has had its first launch.
struct Contestant {
  Contestant(Device device, const Invocation &invocation)
      : device(std::move(device)), instance(instantiate(this->device, invocation)), results(invocation, *instance) {}

  Device device;
  std::unique_ptr<Instance> instance;
  Results results;
};

/// Compares the arrays that either has written, with the rival's as the expected ones. Adds a row for each to the
/// table.
Json compareWith(const Contestant &rival, const Contestant &subject, const Invocation &invocation, Table &table) {
  std::set<unsigned> written(subject.results.changed.begin(), subject.results.changed.end());
  written.insert(rival.results.changed.begin(), rival.results.changed.end());
  const Cell pair{subject.device.name + " against " + rival.device.name};
  if (written.empty()) table.push_back({pair, {"neither changed any buffer"}});

  bool allMatch = true;
  Json buffers = Json::array();
  for (const unsigned index : written) {
    const std::string name = nameOf(invocation.signature(), index);
    const Comparison comparison = compare(subject.results[index], rival.results[index], invocation.command.tolerance);
    const bool isIdentical = subject.results[index].bytes == rival.results[index].bytes;
    buffers.push_back(toJson(name, comparison));
    buffers.back()["identical"] = isIdentical;
    if (comparison.mismatches == 0) {
      table.push_back({pair, {name}, {isIdentical ? "identical" : "within the tolerance", Style::Good}});
      continue;
    }
    allMatch = false;
    table.push_back({pair, {name}, {"differs in " + counted(comparison.mismatches, "element"), Style::Bad}});
    complain(pair.text + ": " + format(name, comparison));
  }
  return {{"against", rival.device.name}, {"ok", allMatch}, {"buffers", std::move(buffers)}};
}

/// One after another, so that no driver's idle threads spin while another's work.
std::vector<Measurement> timeAll(std::vector<Contestant> &contestants, const Invocation &invocation) {
  std::vector<Measurement> measurements;
  for (auto &[device, instance, results] : contestants) {
    measurements.push_back(measure(invocation, device, *instance, results, device.name));
    measurements.back().point = {{"device", device.name}};
    instance.reset();
  }
  return measurements;
}

} // namespace

Status compareDevices(const Command &command) {
  if (command.timesRivals) setUpForTiming();
  std::vector<Device> devices{findDevice(command)};
  for (const std::string &name : command.rivals) devices.push_back(findDevice(name));
  if (command.rivals.empty()) devices.push_back(findDevice("scalar"));

  const Invocation invocation(command);
  std::vector<Contestant> contestants;
  contestants.reserve(devices.size());
  for (const Device &device : devices) contestants.emplace_back(device, invocation);
  const Contestant &subject = contestants.front();

  Json expectations, buffers, comparisons = Json::array();
  bool allMatch = subject.results.meetExpectations(expectations);
  Table table;
  for (const Contestant &rival : std::span(contestants).subspan(1))
    allMatch &= comparisons.emplace_back(compareWith(rival, subject, invocation, table)).at("ok").get<bool>();
  std::string text = subject.results.print(invocation.requests.prints, false, buffers) + format(table);
  Json json{{"kernel", invocation.signature().name},
            {"device", subject.device.name},
            {"ok", allMatch},
            {"comparisons", std::move(comparisons)},
            {"buffers", std::move(buffers)},
            {"expectations", std::move(expectations)}};

  if (command.timesRivals) {
    const std::vector<Measurement> measurements = timeAll(contestants, invocation);
    text += '\n' + format(measurements);
    for (const Measurement &measurement : measurements) json["results"].push_back(toJson(measurement));
  }
  OutputFiles files;
  if (allMatch) subject.results.saveOutputs(files);
  report(command, text, json, files);
  return allMatch ? Status::Success : Status::Mismatch;
}

} // namespace spirv_run
