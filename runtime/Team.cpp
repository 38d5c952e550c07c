// How a job is spread over threads.
//
// The job is cut into steps of a few groups, and each seat of the team is dealt an equal share of them: the same share
// at every launch, so that its data is still in that core's cache. A thread takes steps from the front of its own
// share, and then steals from the back of the others'. The leader has seat 0. Every other seat is filled by a TBB task,
// which stays on for a moment after a job, because waking a thread takes longer than many jobs do.

#include "runtime/Team.h"

#include "runtime/Arithmetic.h"
#include "runtime/CpuCount.h"
#include "runtime/PerProcess.h"
#include "runtime/Processor.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace weft::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration leastShare = 1200ns;  ///< Handing a thread less than this costs more than it saves.
constexpr Duration stepTime = 500ns;     ///< The smallest piece worth claiming.
constexpr Duration worthWaking = 50us;   ///< A lone job shorter than this is over before a sleeping thread arrives.
constexpr Duration lingerTime = 500us;   ///< How long a thread polls before it sleeps.
constexpr Duration yieldAfter = 20us;    ///< From then on a polling thread lets others have its core.
constexpr Duration soloSliceTime = 50us; ///< How often a leader that finds the team busy asks again.

struct Steps {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const { return end - begin; }
};

/// Steps that nobody has claimed yet. Whoever claims some holds the job open, and only then may look at it.
class Share {
public:
  void assign(Steps fresh) { steps.store(fresh, std::memory_order_release); }

  /// Each takes a `divisor`th of what is left, rounded up.
  Steps claimFront(uint32_t divisor) {
    Steps left = steps.load(std::memory_order_relaxed);
    while (left.size() != 0) {
      const uint32_t cut = left.begin + divideRoundingUp(left.size(), divisor);
      if (steps.compare_exchange_weak(left, {cut, left.end}, std::memory_order_acquire)) return {left.begin, cut};
    }
    return {};
  }

  Steps claimBack(uint32_t divisor) {
    Steps left = steps.load(std::memory_order_relaxed);
    while (left.size() != 0) {
      const uint32_t cut = left.end - divideRoundingUp(left.size(), divisor);
      if (steps.compare_exchange_weak(left, {left.begin, cut}, std::memory_order_acquire)) return {cut, left.end};
    }
    return {};
  }

private:
  std::atomic<Steps> steps;
};

/// Polls until `isReady` or for lingerTime, and says which.
bool pollFor(auto isReady) {
  for (const auto start = Clock::now();;) {
    for (int round = 0; round < 32; ++round) {
      if (isReady()) return true;
      relax();
    }
    const Duration waited = Clock::now() - start;
    if (waited > lingerTime) return false;
    if (waited > yieldAfter) std::this_thread::yield();
  }
}

void runGroups(const Job &job, const Scratch &scratch, uint64_t first, uint64_t end) {
  job.entry(job.arguments, job.launch, scratch.data(), first, end);
}

/// Where the helpers' threads come from.
class Workers {
public:
  explicit Workers(unsigned threads) : arena(static_cast<int>(threads), 1) {
    constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
    if (threads > tbb::global_control::active_value(parallelism) && threads > std::thread::hardware_concurrency())
      permission.emplace(parallelism, threads);
  }

  /// TBB's threads don't survive a fork, so a child process uses plain ones.
  static void start(auto task) {
    static const pid_t process = getpid();
    static auto *const workers = new Workers(threadCount());
    if (getpid() == process) return workers->arena.enqueue(task);
    std::thread(task).detach();
  }

private:
  std::optional<tbb::global_control> permission; ///< For more threads than there are CPUs.
  tbb::task_arena arena;
};

class Team {
public:
  /// Returns the mean time of the leader's groups, or nothing if the team is busy with another leader's job.
  std::optional<Duration> tryToRun(const Job &newJob, unsigned threads, const Scratch &scratch) {
    const std::unique_lock lock(leadership, std::try_to_lock);
    if (!lock) return std::nullopt;

    recruit(newJob, threads);
    deal(newJob, threads);
    const auto start = Clock::now();
    const uint64_t stepsRun = work(0, scratch);
    lastJob = Clock::now();
    awaitHelpers();
    return stepsRun ? (lastJob - start) / static_cast<double>(stepsRun * groupsPerStep) : newJob.groupTime;
  }

private:
  struct alignas(interferenceBytes) Seat {
    Share share;
    std::atomic<uint32_t> jobNumber; ///< Changes when there is something to do.
    std::atomic<bool> isTaken;       ///< A helper sits here, or is on its way.
    Scratch scratch;
  };

  /// All that can fail comes before the job is dealt.
  void recruit(const Job &newJob, unsigned threads) {
    // Every seat needs the room: a helper that is late for an earlier job may steal from this one.
    if (newJob.scratchBytes > scratchBytes) {
      for (Seat &seat : std::span(seats).subspan(1)) seat.scratch.reserve(newJob.scratchBytes);
      scratchBytes = newJob.scratchBytes;
    }
    for (unsigned index = 1; index < threads; ++index) {
      Seat &seat = seats[index];
      if (seat.isTaken.load(std::memory_order_acquire)) continue;
      const bool isLong = newJob.groupTime * (newJob.endGroup - newJob.firstGroup) > worthWaking;
      if (!isLong && Clock::now() - lastJob > lingerTime) continue;
      seat.isTaken = true;
      try {
        Workers::start([this, index] { help(index); });
      } catch (const std::exception &) {
        seat.isTaken = false; // With no thread to be had, the others steal this seat's share.
      }
    }
  }

  void deal(const Job &newJob, unsigned threads) {
    const uint64_t groups = newJob.endGroup - newJob.firstGroup;
    const double wanted = newJob.inOrder ? 1 : std::min<double>(stepTime / newJob.groupTime, groups / threads);
    job = newJob;
    groupsPerStep = std::max(static_cast<uint64_t>(wanted), divideRoundingUp(groups, UINT32_MAX));
    seatsInUse.store(threads, std::memory_order_relaxed);

    const uint64_t steps = divideRoundingUp(groups, groupsPerStep);
    unfinished.store(steps, std::memory_order_relaxed);
    if (newJob.inOrder) common.assign({0, static_cast<uint32_t>(steps)});
    const auto boundary = [&](unsigned index) { return static_cast<uint32_t>(steps * index / threads); };
    ++jobsDealt;
    for (unsigned index = 0; index < threads; ++index) {
      if (!newJob.inOrder) seats[index].share.assign({boundary(index), boundary(index + 1)});
      seats[index].jobNumber.store(jobsDealt, std::memory_order_release);
    }
  }

  /// The life of a helper.
  void help(unsigned index) {
    const DefaultFloatingPoint floatingPoint;
    Seat &seat = seats[index];
    for (uint32_t seen = 0;;) {
      const auto hasNewJob = [&] { return seat.jobNumber.load(std::memory_order_acquire) != seen; };
      if (!pollFor(hasNewJob)) {
        seat.isTaken = false;
        if (!hasNewJob() || seat.isTaken.exchange(true)) return;
      }
      seen = seat.jobNumber.load(std::memory_order_acquire);
      work(index, seat.scratch);
    }
  }

  /// Runs steps until there are none to claim, and returns how many it ran.
  uint64_t work(unsigned index, const Scratch &scratch) {
    uint32_t done = 0;
    const auto run = [&](Steps steps) {
      if (steps.size() == 0) return false;
      const uint64_t end = std::min(job.firstGroup + steps.end * groupsPerStep, job.endGroup);
      runGroups(job, scratch, job.firstGroup + steps.begin * groupsPerStep, end);
      done += steps.size();
      return true;
    };
    while (run(seats[index].share.claimFront(8))) {
    }
    while (run(common.claimFront(UINT32_MAX))) {
    }
    const unsigned count = seatsInUse.load(std::memory_order_relaxed);
    for (unsigned distance = 1; distance < count; ++distance)
      while (run(seats[(index + distance) % count].share.claimBack(4))) {
      }

    if (done != 0 && unfinished.fetch_sub(done) == done) unfinished.notify_one();
    return done;
  }

  void awaitHelpers() {
    if (pollFor([&] { return unfinished.load(std::memory_order_acquire) == 0; })) return;
    for (uint32_t left = unfinished; left != 0; left = unfinished) unfinished.wait(left);
  }

  std::vector<Seat> seats{threadCount()};

  // The leader's own.
  alignas(interferenceBytes) std::mutex leadership;
  Clock::time_point lastJob;
  uint32_t jobsDealt = 0;
  uint64_t scratchBytes = 0;

  // Written by the leader while no steps are out.
  alignas(interferenceBytes) Job job;
  uint64_t groupsPerStep = 1;
  std::atomic<unsigned> seatsInUse;

  alignas(interferenceBytes) Share common; ///< In place of the seats' shares, for a job that runs in order.
  alignas(interferenceBytes) std::atomic<uint32_t> unfinished;
};

/// How many threads the groups that remain are worth.
unsigned threadsFor(const Job &job, unsigned limit) {
  const auto groups = static_cast<double>(job.endGroup - job.firstGroup);
  return static_cast<unsigned>(std::clamp<double>(std::min(groups, job.groupTime * groups / leastShare), 1, limit));
}

} // namespace

JobTimes runJob(const Job &job, Leader &leader) {
  leader.scratch.reserve(job.scratchBytes);
  const DefaultFloatingPoint floatingPoint;
  const auto start = Clock::now();
  for (Job rest = job; rest.firstGroup != rest.endGroup;) {
    uint64_t groups = rest.endGroup - rest.firstGroup;
    if (const unsigned threads = threadsFor(rest, leader.threads); threads > 1) {
      if (const auto groupTime = perProcess<Team>().tryToRun(rest, threads, leader.scratch))
        return {Clock::now() - start, *groupTime};
      groups = static_cast<uint64_t>(std::clamp<double>(soloSliceTime / rest.groupTime, 1, groups));
    }
    runGroups(rest, leader.scratch, rest.firstGroup, rest.firstGroup + groups);
    rest.firstGroup += groups;
  }
  const Duration elapsed = Clock::now() - start;
  return {elapsed, elapsed / static_cast<double>(job.endGroup - job.firstGroup)};
}

} // namespace weft::runtime
