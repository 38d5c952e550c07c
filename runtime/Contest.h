#pragma once

#include "runtime/Clock.h"

#include <array>
#include <vector>

namespace weft::runtime {

/// Finds out whether a variant's code or its rival is faster, from times that the two take in turns.
///
/// Which is depends on the data and on the CPU: on how far the work-items' loops differ in length, and on what a gather
/// costs.
class Contest {
public:
  /// The times that each side needs. A few may be spoilt by cold caches or by other processes.
  static constexpr size_t rounds = 8;

  bool isOver() const { return times[0].size() == rounds && times[1].size() == rounds; }
  /// Whether it is the rival's turn or, once the contest is over, whether the rival has won.
  bool favoursRival() const { return favoured; }

  /// `itemTime` is one thread's time for a work-item.
  void record(bool isRival, Duration itemTime);

private:
  std::array<std::vector<Duration>, 2> times; ///< The rival's are the second.
  bool favoured = false;
};

} // namespace weft::runtime
