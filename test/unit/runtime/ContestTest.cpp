#include "runtime/Contest.h"

#include <gtest/gtest.h>

namespace weft::runtime {
namespace {

using namespace std::chrono_literals;

/// `timeOf` takes the turn, and whether it is the rival's.
bool rivalWins(auto timeOf) {
  Contest contest;
  for (unsigned turn = 0; turn < 2 * Contest::rounds; ++turn) {
    EXPECT_FALSE(contest.isOver());
    contest.record(contest.favoursRival(), timeOf(turn, contest.favoursRival()));
  }
  EXPECT_TRUE(contest.isOver());
  return contest.favoursRival();
}

TEST(Contest, TheRivalWinsOnlyClearly) {
  EXPECT_TRUE(rivalWins([](unsigned, bool isRival) { return isRival ? 80ns : 100ns; }));
  EXPECT_FALSE(rivalWins([](unsigned, bool isRival) { return isRival ? 95ns : 100ns; }));
  EXPECT_FALSE(rivalWins([](unsigned, bool isRival) { return isRival ? 200ns : 100ns; }));
}

TEST(Contest, AColdStartDoesNotDecide) {
  EXPECT_TRUE(rivalWins([](unsigned turn, bool isRival) { return !isRival ? 100ns : turn < 3 ? 9000ns : 50ns; }));
}

TEST(Contest, WorkThatAlternatesOrGrowsDoesNotDecide) {
  EXPECT_FALSE(rivalWins([](unsigned turn, bool) { return turn % 2 ? 10ns : 1000ns; }));
  EXPECT_FALSE(rivalWins([](unsigned turn, bool) { return 100ns * (16 - turn); }));
}

TEST(Contest, ATimeOutOfTurnIsIgnored) {
  Contest contest;
  for (unsigned count = 0; count < 100; ++count) contest.record(false, 1ns);
  EXPECT_FALSE(contest.isOver());
  EXPECT_TRUE(contest.favoursRival());
}

} // namespace
} // namespace weft::runtime
