// How a job is spread over threads.
//
// The job is cut into steps of a few groups, and each seat of the team is dealt an equal share of them: the same share
// at every launch, so that its data is still in that core's cache. A thread takes steps from the front of its own
// share, and then steals from the back of the others'. The leader has seat 0. Every other seat is filled by a TBB task,
// which stays on for a moment after a job, because waking a thread takes longer than many jobs do.
//
// A job is over when all its steps are done, not when all helpers have left. So a helper may be late by any number of
// jobs, and may look at the job only while it holds steps that it has not reported.

#include "runtime/Team.h"

#include "runtime/PerProcess.h"
#include "runtime/Resources.h"
#include "runtime/Share.h"
#include "runtime/Workers.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

namespace weft::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration leastShare = 800ns;   ///< Handing a thread less than this costs more than it saves.
constexpr Duration stepTime = 500ns;     ///< The smallest piece worth claiming.
constexpr Duration worthWaking = 50us;   ///< A lone job shorter than this is over before a sleeping thread arrives.
constexpr Duration lingerTime = 500us;   ///< How long a thread polls before it sleeps.
constexpr Duration yieldAfter = 20us;    ///< From then on a polling thread lets others have its core.
constexpr Duration soloSliceTime = 50us; ///< How often a leader that finds the team busy asks again.

/// A thread claims this fraction of what is left in a share, so that pieces shrink as the end nears.
constexpr uint32_t ownDivisor = 8;
constexpr uint32_t thiefDivisor = 4;

/// Polls until `isReady` or for lingerTime, and says which.
bool pollFor(auto isReady) {
  for (std::optional<Clock::time_point> start;;) {
    for (int round = 0; round < 32; ++round) {
      if (isReady()) return true;
      relax();
    }
    const auto now = Clock::now();
    if (!start) start = now;
    if (now - *start > lingerTime) return false;
    if (now - *start > yieldAfter) std::this_thread::yield();
  }
}

class Team {
public:
  /// Returns the mean time of the leader's groups, or nothing if the team is busy with another leader's job.
  std::optional<Duration> tryToRun(const Job &job, unsigned threads, const Leader &leader) {
    const std::unique_lock lock(leadership, std::try_to_lock);
    if (!lock) return std::nullopt;

    reserveScratch(job.scratchBytes);
    deal(job, threads, leader.threads);
    const auto start = Clock::now();
    const bool isWorthWaking = job.groupTime * job.groups() > worthWaking || start - lastJob < lingerTime;
    if (isWorthWaking) wake(threads);

    uint32_t done = 0;
    if (!isWorthWaking || threads != leader.threads) {
      // The job was expected to be short. If its first piece shows otherwise, everyone is called in to steal.
      done = run(job.inOrder ? common.claimFront(UINT32_MAX) : seats[0].share.claimFront(ownDivisor), leader.scratch);
      if (Clock::now() - start > worthWaking) callEveryone(leader.threads);
    }
    done = work(0, leader.scratch, done);
    lastJob = Clock::now();
    awaitHelpers();
    return done ? (lastJob - start) / static_cast<double>(done * dealt.groupsPerStep) : job.groupTime;
  }

private:
  struct alignas(interferenceBytes) Seat {
    Share share;
    std::atomic<uint32_t> callNumber; ///< Changes when there is something to do.
    Scratch scratch;
    alignas(interferenceBytes) std::atomic<bool> isTaken; ///< A helper sits here, or is on its way.
  };

  /// What a helper needs to know of the job.
  struct Dealt {
    Call call;
    uint64_t firstGroup = 0;
    uint64_t endGroup = 0;
    uint64_t groupsPerStep = 1;
  };

  /// Every seat needs the room, since a helper that is late for an earlier job may steal from this one.
  void reserveScratch(uint64_t bytes) {
    if (bytes <= scratchBytes) return;
    for (Seat &seat : std::span(seats).subspan(1)) seat.scratch.reserve(bytes);
    scratchBytes = bytes;
  }

  void deal(const Job &job, unsigned threads, unsigned mostThreads) {
    // Steps are a power of two, so that the shares stay put while the estimate wavers.
    const auto byTime = static_cast<uint64_t>(std::min(stepTime / job.groupTime, 1e18));
    const uint64_t wanted = job.inOrder ? 1 : std::bit_floor(std::min(byTime, job.groups() / mostThreads / 4));
    const uint64_t groupsPerStep = std::max(wanted, divideRoundingUp(job.groups(), UINT32_MAX));
    updateShared(dealt, {job.call, job.firstGroup, job.endGroup, groupsPerStep});
    if (seatsInUse.load(std::memory_order_relaxed) != threads) seatsInUse = threads;

    const uint64_t steps = divideRoundingUp(job.groups(), groupsPerStep);
    const auto boundary = [&](unsigned index) { return static_cast<uint32_t>(steps * index / threads); };
    unfinished.store(steps, std::memory_order_relaxed);
    if (job.inOrder) common.assign({0, boundary(threads)});
    ++calls;
    for (unsigned index = 0; index < threads; ++index) {
      if (!job.inOrder) seats[index].share.assign({boundary(index), boundary(index + 1)});
      seats[index].callNumber.store(calls, std::memory_order_release);
    }
  }

  /// Fills the empty ones among the first seats. The share of a seat that stays empty gets stolen.
  void wake(unsigned threads) {
    // Either this sees that a helper has left, or that helper sees the call.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    for (unsigned index = 1; index < threads; ++index) {
      std::atomic<bool> &isTaken = seats[index].isTaken;
      if (!isTaken && !isTaken.exchange(true) && !startOnWorker([this, index] { help(index); })) isTaken = false;
    }
  }

  void callEveryone(unsigned threads) {
    seatsInUse = threads;
    ++calls;
    for (Seat &seat : std::span(seats).first(threads)) seat.callNumber = calls;
    wake(threads);
  }

  /// The life of a helper.
  void help(unsigned index) {
    const DefaultFloatingPoint floatingPoint;
    Seat &seat = seats[index];
    for (uint32_t answered = 0;;) {
      const auto isCalled = [&] { return seat.callNumber != answered; };
      if (!pollFor(isCalled)) {
        seat.isTaken = false;
        if (!isCalled() || seat.isTaken.exchange(true)) return;
      }
      answered = seat.callNumber;
      work(index, seat.scratch, 0);
    }
  }

  /// Returns how many steps there were.
  uint32_t run(Steps steps, const Scratch &scratch) const {
    if (steps.size() != 0)
      dealt.call(scratch, dealt.firstGroup + steps.begin * dealt.groupsPerStep,
                 std::min(dealt.firstGroup + steps.end * dealt.groupsPerStep, dealt.endGroup));
    return steps.size();
  }

  /// Runs steps until there are none to claim. Reports them along with those `done` before, and returns the sum.
  uint32_t work(unsigned index, const Scratch &scratch, uint32_t done) {
    const auto drain = [&](auto claim) {
      while (const uint32_t count = run(claim(), scratch)) done += count;
    };
    drain([&] { return seats[index].share.claimFront(ownDivisor); });
    drain([&] { return common.claimFront(UINT32_MAX); });
    const unsigned count = seatsInUse.load(std::memory_order_relaxed);
    for (unsigned distance = 1; distance < count; ++distance)
      drain([&] { return seats[(index + distance) % count].share.claimBack(thiefDivisor); });

    if (done != 0 && unfinished.fetch_sub(done) == done && index != 0) unfinished.notify_one();
    return done;
  }

  void awaitHelpers() {
    if (pollFor([&] { return unfinished == 0; })) return;
    for (uint32_t left = unfinished; left != 0; left = unfinished) unfinished.wait(left);
  }

  // Read by all, and written by the leader only when they change.
  std::vector<Seat> seats{threadCount()};
  Dealt dealt;
  std::atomic<unsigned> seatsInUse;
  Share common; ///< In place of the seats' shares, for a job that runs in order.

  alignas(interferenceBytes) std::atomic<uint32_t> unfinished;

  // The leader's own.
  alignas(interferenceBytes) std::mutex leadership;
  Clock::time_point lastJob;
  uint32_t calls = 0;
  uint64_t scratchBytes = 0;
};

/// How many threads a job is worth.
unsigned threadsFor(const Job &job, unsigned limit) {
  const auto groups = static_cast<double>(job.groups());
  return static_cast<unsigned>(std::clamp<double>(std::min(groups, job.groupTime * groups / leastShare), 1, limit));
}

} // namespace

JobTimes runJob(const Job &job, Leader &leader) {
  leader.scratch.reserve(job.scratchBytes);
  const DefaultFloatingPoint floatingPoint;
  const auto start = Clock::now();
  for (Job rest = job;;) {
    uint64_t slice = rest.groups();
    if (const unsigned threads = threadsFor(rest, leader.threads); threads > 1) {
      if (const auto groupTime = perProcess<Team>().tryToRun(rest, threads, leader))
        return {Clock::now() - start, *groupTime};
      slice = static_cast<uint64_t>(std::clamp<double>(soloSliceTime / rest.groupTime, 1, slice));
    } else if (leader.threads > 1 && rest.firstGroup == job.firstGroup && slice > 2) {
      // The estimate is from the last launch, whose data may have been far easier, so a first piece tests it.
      slice = divideRoundingUp(slice, ownDivisor);
    }
    rest.call(leader.scratch, rest.firstGroup, rest.firstGroup + slice);
    rest.firstGroup += slice;

    const Duration elapsed = Clock::now() - start;
    const Duration groupTime = elapsed / static_cast<double>(rest.firstGroup - job.firstGroup);
    if (rest.groups() == 0) return {elapsed, groupTime};
    if (elapsed > leastShare) rest.groupTime = groupTime;
  }
}

} // namespace weft::runtime
