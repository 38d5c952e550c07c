#pragma once

#include <string>
#include <vector>

namespace spirv_run {

/// `--sweep KEY=A/B/C`.
struct Sweep {
  std::string key;
  std::vector<std::string> values;
};

/// A value for each sweep's key, in the order of the sweeps.
using Point = std::vector<std::pair<std::string, std::string>>;

Sweep parseSweep(std::string_view text);

/// Every combination, with the last sweep changing fastest. No sweeps make one empty point.
std::vector<Point> pointsOf(const std::vector<Sweep> &sweeps);

/// Whether `{KEY}` is in any of the words.
bool hasPlaceholder(const std::vector<std::string> &words, const std::string &key);

/// With the point's values in the place of their `{KEY}`.
std::vector<std::string> substitute(std::vector<std::string> words, const Point &point);

/// As "local=8,8 n=512".
std::string format(const Point &point);

} // namespace spirv_run
