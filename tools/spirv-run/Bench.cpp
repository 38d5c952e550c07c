#include "Terminal.h"
#include "Text.h"
#include "Verbs.h"
#include "bench/Baseline.h"
#include "bench/Plot.h"
#include "bench/Summary.h"

namespace spirv_run {
namespace {

/// The points of a sweep, timed one after another.
class Session {
public:
  explicit Session(const Command &command) : command(command), points(pointsOf(command.sweeps)) {
    if (!command.plotPath.empty() && command.sweeps.empty()) refuse("--plot draws a sweep, so it needs --sweep");
    // A slip in the last point is found before the others have taken their time.
    for (const Point &point : points) at(point, [&] { return findDevice(commandAt(command, point)); });
    for (const std::string &path : {command.jsonPath, command.plotPath}) checkWritable(path);
    if (!command.baselinePath.empty()) baseline.emplace(command.baselinePath, points);
  }

  Status run() {
    for (const Point &point : points)
      if (!at(point, [&] { return time(point); })) return reportMismatch(point);

    const size_t regressions = std::ranges::count_if(measurements, [](const Measurement &measurement) {
      return measurement.change && measurement.change->verdict == Change::Verdict::Slower;
    });
    if (!command.plotPath.empty()) files.add(command.plotPath, plot(command.sweeps, measurements));
    Command reporting = command;
    std::error_code absent;
    if (regressions != 0 && std::filesystem::equivalent(command.jsonPath, command.baselinePath, absent))
      reporting.jsonPath.clear();
    report(reporting, command.plotPath == "-" ? "" : text + format(measurements), json(regressions == 0), files);
    if (regressions == 0) return Status::Success;
    complain(counted(regressions, "regression") + " against " + inQuotes(command.baselinePath) +
             (reporting.jsonPath == command.jsonPath ? "" : ", which is left as it was"));
    return Status::Mismatch;
  }

private:
  template <class Action> static std::invoke_result_t<Action> at(const Point &point, Action action) {
    return point.empty() ? action() : concerning("at " + format(point), action);
  }

  /// Returns false, without timing it, if the kernel's result is wrong.
  bool time(const Point &point) {
    const Invocation invocation(commandAt(command, point));
    const Device device = findDevice(invocation.command);
    const std::unique_ptr<Instance> instance = instantiate(device, invocation);
    const Results first(invocation, *instance);
    if (!first.meetExpectations(expectations)) return false;
    Json &buffers = printed.emplace_back();
    text += first.print(invocation.requests.prints, false, buffers);
    first.saveOutputs(files);

    const std::string place = std::to_string(measurements.size() + 1) + '/' + std::to_string(points.size());
    Measurement &measurement =
        measurements.emplace_back(measure(invocation, device, *instance, first,
                                          point.empty() ? invocation.signature().name : place + ' ' + format(point)));
    measurement.point = point;
    if (baseline) measurement.change = baseline->judge(measurement, command.threshold);
    return true;
  }

  /// A file may be someone's baseline, so it is not replaced by one that lacks times.
  Status reportMismatch(const Point &point) {
    complain("a wrong result is not timed" + (point.empty() ? "" : ": it is at " + format(point)));
    if (command.jsonPath == "-") {
      Json failed = json(false);
      failed["expectations"] = expectations;
      OutputFiles none;
      report(command, "", failed, none);
    }
    return Status::Mismatch;
  }

  Json json(bool isOk) const {
    Json file = benchFileHeader();
    file["ok"] = isOk;
    Json &results = file["results"] = Json::array();
    for (size_t index = 0; index < measurements.size(); ++index) {
      results.push_back(toJson(measurements[index]));
      if (!printed[index].empty()) results.back()["buffers"] = printed[index];
    }
    return file;
  }

  const Command &command;
  const std::vector<Point> points;
  std::optional<Baseline> baseline;
  std::vector<Measurement> measurements;
  Json expectations;         ///< At the latest point.
  std::vector<Json> printed; ///< At each point.
  std::string text;
  OutputFiles files;
};

} // namespace

Status bench(const Command &command) {
  setUpForTiming();
  return Session(command).run();
}

} // namespace spirv_run
