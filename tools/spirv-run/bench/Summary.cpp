#include "bench/Summary.h"

#include "Terminal.h"
#include "Text.h"

#include <algorithm>

namespace spirv_run {
namespace {

std::string duration(double seconds) { return withUnit(seconds, "s"); }

std::string histogramOf(const Statistics &seconds) {
  constexpr std::array bars{"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const size_t highest = std::ranges::max(seconds.histogram);
  return join(seconds.histogram, "", [&](size_t count) { return bars[(count * 8 + highest - 1) / highest]; });
}

Cell changeOf(const Measurement &measurement) {
  if (!measurement.change) return {};
  const auto [earlier, verdict] = *measurement.change;
  const double ratio = measurement.seconds.median / earlier;
  const std::string was = " than " + duration(earlier);
  if (verdict == Change::Verdict::Slower) return {rounded(ratio) + "x slower" + was, Style::Bad};
  if (verdict == Change::Verdict::Faster) return {rounded(1 / ratio) + "x faster" + was, Style::Good};
  return {"no clear change from " + duration(earlier)};
}

Table inDetail(const Measurement &measurement) {
  const Statistics &seconds = measurement.seconds;
  Table table{{{"  compile"},
               {duration(measurement.buildSeconds) + " to build, and " + duration(measurement.firstLaunchSeconds) +
                " for the first launch"}},
              {{"  run"},
               {duration(seconds.median) + " ± " + percentage(seconds.spread()) + ", the median of " +
                    counted(seconds.count, "sample"),
                Style::Bold}},
              {{}, {duration(seconds.minimum) + ' ' + histogramOf(seconds) + ' ' + duration(seconds.histogramEnd)}}};
  for (const Rate &rate : measurement.rates) {
    std::string text = withUnit(rate.perSecond, rate.unit);
    if (rate.peak)
      text += ", " + percentage(rate.perSecond / *rate.peak) + " of the peak of " + withUnit(*rate.peak, rate.unit);
    table.push_back({{"  " + rate.name}, {text}});
  }
  if (measurement.change) table.push_back({{"  baseline"}, changeOf(measurement)});
  return table;
}

/// Where the work differs from row to row, only rates can be compared.
double costOf(const Measurement &measurement) {
  return measurement.rates.empty() ? measurement.seconds.median : 1 / measurement.rates.front().perSecond;
}

Table inRows(const std::vector<Measurement> &measurements) {
  const double best = costOf(*std::ranges::min_element(measurements, {}, costOf));
  const bool hasBaseline = std::ranges::any_of(measurements, [](auto &each) { return each.change.has_value(); });
  Table table(1);
  for (const Measurement &measurement : measurements) {
    table.emplace_back();
    const auto add = [&](const std::string &heading, Cell cell) {
      if (table.back().size() == table.front().size()) table.front().push_back({heading, Style::Bold});
      table.back().push_back(std::move(cell));
    };
    for (const auto &[key, value] : measurement.point) add(key, {value});
    add("median", {duration(measurement.seconds.median)});
    add("spread", {"± " + percentage(measurement.seconds.spread())});
    const double cost = costOf(measurement);
    add("slower", cost == best ? Cell{"best", Style::Good} : Cell{rounded(cost / best) + 'x'});
    for (const Rate &rate : measurement.rates) {
      add(rate.name, {withUnit(rate.perSecond, rate.unit)});
      add("of peak", {rate.peak ? percentage(rate.perSecond / *rate.peak) : ""});
    }
    add("build + first", {duration(measurement.buildSeconds + measurement.firstLaunchSeconds)});
    add("samples", {histogramOf(measurement.seconds), Style::Faint});
    if (hasBaseline) add("baseline", changeOf(measurement));
  }
  return table;
}

} // namespace

std::string titleOf(const std::vector<Measurement> &measurements) {
  const Measurement &first = measurements.front();
  const auto share = [&](auto part) {
    return std::ranges::all_of(measurements, [&](const Measurement &each) { return part(each) == part(first); });
  };
  std::string title = share([](auto &each) { return each.kernel; }) ? first.kernel : "kernels";
  if (!share([](auto &each) { return each.device.name; })) return title;
  title += " on " + first.device.name + " (" + first.device.description;
  if (share([](auto &each) { return each.device.threads; })) title += ", " + counted(first.device.threads, "thread");
  return title + ')';
}

std::string format(const std::vector<Measurement> &measurements) {
  return printable(titleOf(measurements)) + '\n' +
         format(measurements.front().point.empty() ? inDetail(measurements.front()) : inRows(measurements));
}

} // namespace spirv_run
