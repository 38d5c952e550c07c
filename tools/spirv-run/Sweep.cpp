#include "Sweep.h"

#include "Status.h"
#include "Text.h"

#include <algorithm>

namespace spirv_run {
namespace {

constexpr size_t mostPoints = 10000;

std::string placeholder(const std::string &key) { return '{' + key + '}'; }

} // namespace

Sweep parseSweep(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos) refuse(inQuotes(text) + " is not of the form KEY=A/B/C");
  Sweep sweep{std::string(text.substr(0, equals))};
  for (const std::string_view value : split(text.substr(equals + 1), '/')) {
    if (value.empty()) refuse(inQuotes(text) + " has an empty value");
    if (std::ranges::contains(sweep.values, value)) refuse(inQuotes(text) + " has " + inQuotes(value) + " twice");
    sweep.values.emplace_back(value);
  }
  return sweep;
}

std::vector<Point> pointsOf(const std::vector<Sweep> &sweeps) {
  std::vector<Point> points(1);
  for (const Sweep &sweep : sweeps) {
    if (points.size() * sweep.values.size() > mostPoints)
      refuse("the sweeps have more than " + counted(mostPoints, "combination"));
    std::vector<Point> longer;
    for (const Point &point : points)
      for (const std::string &value : sweep.values) longer.emplace_back(point).emplace_back(sweep.key, value);
    points = std::move(longer);
  }
  return points;
}

bool hasPlaceholder(const std::vector<std::string> &words, const std::string &key) {
  return std::ranges::any_of(words, [&](auto &word) { return word.contains(placeholder(key)); });
}

std::vector<std::string> substitute(std::vector<std::string> words, const Point &point) {
  for (std::string &word : words)
    for (const auto &[key, value] : point) word = replaceAll(word, placeholder(key), value);
  return words;
}

std::string format(const Point &point) {
  return join(point, " ", [](const auto &setting) { return setting.first + '=' + setting.second; });
}

} // namespace spirv_run
