#include "bench/Plot.h"

#include "Text.h"
#include "bench/Summary.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace spirv_run {
namespace {

constexpr double left = 110, top = 50, chartWidth = 560, chartHeight = 320;
constexpr double characterWidth = 7.8, lineHeight = 20;

/// Okabe and Ito's, which the colour-blind can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
constexpr const char *grey = "#777777";

/// Whatever bytes a name holds, the result is only text to an XML parser.
std::string escaped(std::string_view name) {
  std::string text = Json::parse(dump(printable(name))); // The round trip replaces what is not UTF-8.
  for (const auto &[from, to] :
       {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\uFFFE", "?"}, {"\uFFFF", "?"}})
    text = replaceAll(text, from, to);
  return text;
}

double widthOf(std::string_view text) { return characterWidth * static_cast<double>(characterCount(printable(text))); }

/// The vertical axis. It starts at zero, unless that would press some values flat.
class Scale {
public:
  Scale(double least, double most) : isLogarithmic(most > 40 * least) {
    if (isLogarithmic) {
      for (int power = std::floor(std::log10(least)); ticks.empty() || ticks.back() < most; ++power)
        ticks.push_back(std::pow(10, power));
      return;
    }
    double step = std::pow(10, std::floor(std::log10(most / 6)));
    for (const double factor : {2.0, 2.5, 2.0})
      if (most > 6 * step) step *= factor;
    while (ticks.empty() || ticks.back() < most) ticks.push_back(step * static_cast<double>(ticks.size()));
  }

  double operator()(double value) const {
    const double share =
        isLogarithmic ? std::log(value / ticks.front()) / std::log(ticks.back() / ticks.front()) : value / ticks.back();
    return top + chartHeight * (1 - share);
  }

  std::vector<double> ticks;

private:
  bool isLogarithmic;
};

/// A measurement in the axis's unit.
struct Mark {
  explicit Mark(const Measurement &measurement) {
    const auto convert = [&](double seconds) {
      return measurement.rates.empty() ? seconds : measurement.rates.front().work / seconds;
    };
    median = convert(measurement.seconds.median);
    quartiles = {convert(measurement.seconds.lowerQuartile), convert(measurement.seconds.upperQuartile)};
    if (measurement.change) baseline = convert(measurement.change->earlierMedian);
    if (!measurement.rates.empty()) peak = measurement.rates.front().peak;
  }

  double median;
  std::array<double, 2> quartiles{};
  std::optional<double> baseline, peak;
};

Scale scaleFor(const std::vector<Mark> &marks) {
  std::vector<double> values;
  for (const Mark &mark : marks)
    values.insert(values.end(), {mark.quartiles[0], mark.quartiles[1], mark.baseline.value_or(mark.median),
                                 mark.peak.value_or(mark.median)});
  return {std::ranges::min(values), std::ranges::max(values)};
}

class Chart {
public:
  Chart(const std::vector<Sweep> &sweeps, const std::vector<Measurement> &measurements)
      : across(sweeps.front()), measurements(measurements), marks(measurements.begin(), measurements.end()),
        scale(scaleFor(marks)), columnWidth(chartWidth / static_cast<double>(across.values.size())) {}

  std::string draw() {
    const std::string title = titleOf(measurements);
    text(20, 26, title, "font-size='15'");
    drawVerticalAxis();
    drawHorizontalAxis();
    const size_t lines = marks.size() / across.values.size();
    for (size_t index = 0; index < lines; ++index) drawLine(index, lines);
    if (std::ranges::any_of(marks, [](auto &mark) { return mark.peak.has_value(); }))
      addToLegend("peak", [&](double x, double y) { dashes(x - 9, x + 9, y, grey); });
    if (std::ranges::any_of(marks, [](auto &mark) { return mark.baseline.has_value(); }))
      addToLegend("baseline", [&](double x, double y) { circle(x, y, 6, "none", grey); });

    width = std::max(width, 40 + widthOf(title) * 15 / 13);
    std::ostringstream file;
    file << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << height << "' viewBox='0 0 "
         << width << ' ' << height << "' font-family='sans-serif' font-size='13'>\n<title>" << escaped(title)
         << "</title>\n<rect width='100%' height='100%' fill='white'/>\n"
         << body.str() << "</svg>\n";
    return file.str();
  }

private:
  double middleOf(size_t column) const { return left + columnWidth * (static_cast<double>(column) + 0.5); }

  void text(double x, double y, std::string_view words, std::string_view attributes, int angle = 0) {
    body << "<text transform='translate(" << x << ' ' << y << ") rotate(" << angle << ")' " << attributes << '>'
         << escaped(words) << "</text>\n";
  }

  void line(double x1, double y1, double x2, double y2, const char *colour, std::string_view attributes = {}) {
    body << "<path d='M" << x1 << ' ' << y1 << " L" << x2 << ' ' << y2 << "' stroke='" << colour << "' " << attributes
         << "/>\n";
  }

  void dashes(double x1, double x2, double y, const char *colour) {
    line(x1, y, x2, y, colour, "stroke-dasharray='5 3'");
  }

  void circle(double x, double y, double radius, const char *fill, const char *stroke) {
    body << "<circle cx='" << x << "' cy='" << y << "' r='" << radius << "' fill='" << fill << "' stroke='" << stroke
         << "'/>\n";
  }

  void addToLegend(const std::string &label, auto drawSign) {
    constexpr double x = left + chartWidth + 28;
    drawSign(x, legendBottom);
    text(x + 16, legendBottom + 4, label, "");
    legendBottom += lineHeight;
    width = std::max(width, x + 30 + widthOf(label));
    height = std::max(height, legendBottom);
  }

  void drawVerticalAxis() {
    const std::vector<Rate> &rates = measurements.front().rates;
    for (const double tick : scale.ticks) {
      line(left, scale(tick), left + chartWidth, scale(tick), tick == scale.ticks.front() ? grey : "#e4e4e4");
      text(left - 8, scale(tick) + 4, tick == 0 ? "0" : withUnit(tick, rates.empty() ? "s" : rates.front().unit),
           "text-anchor='end'");
    }
  }

  void drawHorizontalAxis() {
    const double widest = widthOf(std::ranges::max(across.values, {}, widthOf));
    const bool isUpright = widest + 8 > columnWidth;
    const auto every = static_cast<size_t>(std::ceil(16 / columnWidth));
    constexpr double bottom = top + chartHeight;
    for (size_t column = 0; column < across.values.size(); column += every)
      if (isUpright)
        text(middleOf(column) + 4, bottom + 8, across.values[column], "text-anchor='end'", -90);
      else
        text(middleOf(column), bottom + lineHeight, across.values[column], "text-anchor='middle'");
    const double labelsEnd = bottom + (isUpright ? widest + 8 : lineHeight);
    text(left + chartWidth / 2, labelsEnd + 24, across.key, "text-anchor='middle' font-weight='bold'");
    height = labelsEnd + 40;
  }

  /// The first key changes slowest, so a line's marks are `lines` apart.
  void drawLine(size_t index, size_t lines) {
    const char *colour = colours[index % colours.size()];
    for (size_t column = 0; column < across.values.size(); ++column) {
      const Mark &mark = marks[column * lines + index];
      const double x = middleOf(column), y = scale(mark.median);
      if (mark.peak) dashes(x - columnWidth / 2, x + columnWidth / 2, scale(*mark.peak), colour);
      if (column != 0)
        line(x - columnWidth, scale(marks[(column - 1) * lines + index].median), x, y, colour, "stroke-width='2'");
      line(x, scale(mark.quartiles[0]), x, scale(mark.quartiles[1]), colour, "stroke-width='2'");
      if (mark.baseline) circle(x, scale(*mark.baseline), 6, "none", colour);
      circle(x, y, 3.5, colour, colour);
    }
    const Point &point = measurements[index].point;
    addToLegend(point.size() == 1 ? "median" : format(Point(point.begin() + 1, point.end())),
                [&](double x, double y) { circle(x, y, 3.5, colour, colour); });
  }

  const Sweep &across;
  const std::vector<Measurement> &measurements;
  const std::vector<Mark> marks;
  const Scale scale;
  const double columnWidth;
  std::ostringstream body;
  double width = 0, height = 0;
  double legendBottom = top + 8;
};

} // namespace

std::string plot(const std::vector<Sweep> &sweeps, const std::vector<Measurement> &measurements) {
  return Chart(sweeps, measurements).draw();
}

} // namespace spirv_run
