#pragma once

#include "bench/Measurement.h"

#include <set>

namespace spirv_run {

/// How a file from `bench --json` begins. Users keep these files, so every release must read all earlier versions.
/// Members may be added within a version.
Json benchFileHeader();

/// The times in such a file.
class Baseline {
public:
  /// Throws unless the file has a time for at least one of the points.
  Baseline(const std::string &path, const std::vector<Point> &points);

  /// Nothing if the file lacks the measurement's point. It is a change only if the medians are further apart than
  /// `threshold`, as a share of the faster, and the middle halves of the samples don't overlap.
  /// Tells on standard error if the two were not taken alike.
  std::optional<Change> judge(const Measurement &measurement, double threshold);

private:
  struct Entry {
    Statistics seconds;
    Json conditions;
  };
  using Key = std::map<std::string, std::string>;

  void read(const Json &file);

  std::map<Key, Entry> entries;
  std::set<std::string> mentioned;
};

} // namespace spirv_run
