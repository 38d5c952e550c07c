#include "runtime/Contest.h"

#include <algorithm>
#include <bit>

namespace weft::runtime {
namespace {

/// A near tie goes to the compiler's choice, so that noise doesn't decide which code a kernel runs.
constexpr double requiredGain = 0.9;

Duration medianOf(std::vector<Duration> times) {
  std::ranges::sort(times);
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

} // namespace

void Contest::record(bool isRival, Duration itemTime) {
  if (isOver() || isRival != favoured) return; // Another thread has taken the turn.
  times[isRival].push_back(itemTime);
  // The turns go ABBA BAAB, so that neither side gains from work that grows steadily, or that alternates.
  const size_t turn = times[0].size() + times[1].size();
  favoured = isOver() ? medianOf(times[1]) < requiredGain * medianOf(times[0]) : std::popcount(turn) % 2 != 0;
}

} // namespace weft::runtime
