#include "bench/Baseline.h"

#include "Terminal.h"
#include "Text.h"

#include <algorithm>

namespace spirv_run {
namespace {

constexpr std::string_view formatName = "spirv-run bench";
constexpr int formatVersion = 1;

/// What two results should share if their times are to be compared.
Json conditionsOf(const Json &result) {
  return {{"kernel", result.at("kernel")},
          {"device", result.at("device").at("description")},
          {"number of threads", result.at("device").at("threads")},
          {"global size", result.at("global")},
          {"restoring of buffers", result.at("restored")}};
}

double timeIn(const Json &seconds, const char *name) {
  const Json &time = seconds.at(name);
  if (!time.is_number() || time <= 0) refuse("a " + std::string(name) + " of " + time.dump() + " is not a time");
  return time;
}

} // namespace

Json benchFileHeader() { return {{"format", formatName}, {"version", formatVersion}}; }

Baseline::Baseline(const std::string &path, const std::vector<Point> &points) {
  const std::string text = readFile(path);
  concerning("--baseline " + inQuotes(path), [&] {
    try {
      read(Json::parse(decodeText(text)));
    } catch (const Json::exception &error) {
      const std::string_view why = error.what(); // It begins with the library's code for it, in brackets.
      refuse("this is not a file from bench --json:" + std::string(why.substr(why.find(']') + 1)));
    }
    const auto isKnown = [&](const Point &point) { return entries.contains({point.begin(), point.end()}); };
    if (std::ranges::any_of(points, isKnown)) return;
    const auto describe = [](const Point &point) { return point.empty() ? "a run with no sweep" : format(point); };
    refuse("it has no time for " + describe(points.front()) +
           (entries.empty() ? ""
                            : ", but for " + describe({entries.begin()->first.begin(), entries.begin()->first.end()})));
  });
}

void Baseline::read(const Json &file) {
  if (!file.contains("format") || file.at("format") != formatName) refuse("this is not a file from bench --json");
  if (const Json &version = file.at("version"); version != formatVersion)
    refuse("it has format version " + version.dump() + ", but this release reads only up to " +
           std::to_string(formatVersion));
  for (const Json &result : file.at("results")) {
    const Json &seconds = result.at("seconds");
    entries[result.at("sweep").get<Key>()] = {{.lowerQuartile = timeIn(seconds, "lower_quartile"),
                                               .median = timeIn(seconds, "median"),
                                               .upperQuartile = timeIn(seconds, "upper_quartile")},
                                              conditionsOf(result)};
  }
}

std::optional<Change> Baseline::judge(const Measurement &measurement, double threshold) {
  const auto entry = entries.find({measurement.point.begin(), measurement.point.end()});
  if (entry == entries.end()) return std::nullopt;

  const Json conditions = conditionsOf(toJson(measurement));
  for (const auto &[name, earlier] : entry->second.conditions.items())
    if (dump(earlier) != dump(conditions.at(name)) && mentioned.insert(name).second)
      complain("note: the " + name + " was " + dump(earlier) + " in the baseline, and is " + dump(conditions.at(name)));

  const auto isSlower = [&](const Statistics &one, const Statistics &other) {
    return one.median > (1 + threshold) * other.median && one.lowerQuartile > other.upperQuartile;
  };
  const Statistics &earlier = entry->second.seconds;
  using enum Change::Verdict;
  return Change{earlier.median, isSlower(measurement.seconds, earlier)   ? Slower
                                : isSlower(earlier, measurement.seconds) ? Faster
                                                                         : Same};
}

} // namespace spirv_run
