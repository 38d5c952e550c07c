#include "runtime/Team.h"

#include "runtime/Resources.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <cstring>
#include <functional>
#include <set>
#include <thread>

namespace weft::runtime {
namespace {

using namespace std::chrono_literals;

using GroupBody = std::function<void(uint64_t group, void *scratch)>;

void runGroups(Job job, const GroupBody &body, unsigned threads = threadCount()) {
  job.call.arguments = &body;
  job.call.entry = [](const void *arguments, const abi::Launch *, void *scratch, uint64_t first, uint64_t end) {
    for (uint64_t group = first; group != end; ++group) (*static_cast<const GroupBody *>(arguments))(group, scratch);
  };
  Leader leader{.threads = threads};
  runJob(job, leader);
}

/// Runs one group on each thread: none ends until all have begun.
void onEveryThread(const GroupBody &body, uint64_t scratchBytes = 0) {
  std::atomic<unsigned> arrived = 0;
  runGroups({.scratchBytes = scratchBytes, .endGroup = threadCount(), .inOrder = true, .groupTime = 1ms},
            [&](uint64_t group, void *scratch) {
              body(group, scratch);
              for (++arrived; arrived != threadCount();) std::this_thread::yield();
            });
}

void expectEachGroupOnce(uint64_t first, uint64_t count, Duration groupTime, unsigned threads) {
  std::vector<std::atomic<int>> runs(count);
  runGroups(
      {.firstGroup = first, .endGroup = first + count, .groupTime = groupTime},
      [&](uint64_t group, void *) { ++runs.at(group - first); }, threads);
  EXPECT_TRUE(std::ranges::all_of(runs, [](int times) { return times == 1; })) << count << " groups";
}

TEST(Team, RunsEachGroupOnce) {
  for (unsigned round = 0; round < 3000; ++round)
    expectEachGroupOnce(round * 1000000007ULL, 1 + round % 397, 1ns * (1 << round % 20), 1 + round % threadCount());
}

TEST(Team, ServesSeveralLeadersAtOnce) {
  std::array<std::jthread, 4> leaders;
  for (std::jthread &leader : leaders)
    leader = std::jthread([] {
      for (int round = 0; round < 300; ++round) expectEachGroupOnce(0, 500, 1us, threadCount());
    });
}

TEST(Team, CountsPast32Bits) {
  static std::atomic<uint64_t> total;
  total = 0;
  Leader leader{.threads = threadCount()};
  const auto count = [](const void *, const abi::Launch *, void *, uint64_t first, uint64_t end) {
    total += end - first;
  };
  runJob({.call = {count}, .endGroup = (uint64_t(1) << 40) + 3, .groupTime = 1ms}, leader);
  EXPECT_EQ(total, (uint64_t(1) << 40) + 3);
}

TEST(Team, KeepsASmallJobOnTheCaller) {
  const auto caller = std::this_thread::get_id();
  runGroups({.endGroup = 2, .groupTime = 1ns},
            [&](uint64_t, void *) { EXPECT_EQ(std::this_thread::get_id(), caller); });
}

TEST(Team, CallsForHelpWhenAShortJobProvesLong) {
  if (threadCount() == 1) GTEST_SKIP() << "there is only one thread";
  for (const Duration estimate : {1ns, 50ns}) {
    std::this_thread::sleep_for(5ms);
    const auto caller = std::this_thread::get_id();
    std::atomic<bool> wasHelped = false;
    runGroups({.endGroup = 64, .groupTime = estimate}, [&](uint64_t group, void *) {
      if (std::this_thread::get_id() != caller) wasHelped = true;
      if (group == 0) std::this_thread::sleep_for(1ms);
      while (group == 8 && !wasHelped) std::this_thread::yield();
    });
    EXPECT_TRUE(wasHelped);
  }
}

TEST(Team, GivesEachThreadItsOwnScratch) {
  constexpr uint64_t bytes = 3 << 20;
  std::vector<void *> places(threadCount());
  onEveryThread([&](uint64_t group, void *scratch) { places[group] = std::memset(scratch, 1, bytes); }, bytes);
  EXPECT_EQ(std::set(places.begin(), places.end()).size(), threadCount());
}

TEST(Team, AGroupMayWaitForTheOneBefore) {
  std::atomic<uint64_t> finished = 0;
  runGroups({.endGroup = 2000, .inOrder = true, .groupTime = 1us}, [&](uint64_t group, void *) {
    while (finished != group) std::this_thread::yield();
    ++finished;
  });
  EXPECT_EQ(finished, 2000U);
}

TEST(Team, StealsFromAThreadThatIsStuck) {
  if (threadCount() == 1) GTEST_SKIP() << "there is only one thread";
  // The first group waits for the last of the same share.
  const uint64_t awaited = 63;
  std::atomic<bool> hasRun = false;
  runGroups({.endGroup = 64ULL * threadCount(), .groupTime = 1ms}, [&](uint64_t group, void *) {
    if (group == awaited) hasRun = true;
    while (group == 0 && !hasRun) std::this_thread::yield();
  });
  EXPECT_TRUE(hasRun);
}

TEST(Team, KernelsGetTheDefaultFloatingPointState) {
  std::fesetround(FE_UPWARD);
  std::feclearexcept(FE_ALL_EXCEPT);
  onEveryThread([](uint64_t, void *) {
    const volatile float tiny = 1e-10F;
    EXPECT_EQ(1 + tiny, 1);
  });
  const volatile float tiny = 1e-10F;
  EXPECT_GT(1 + tiny, 1);
  std::fesetround(FE_TONEAREST);
}

TEST(Team, WorksInAForkedChild) {
  onEveryThread([](uint64_t, void *) {});
  const auto child = [] {
    onEveryThread([](uint64_t, void *) {});
    _exit(0);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace weft::runtime
