#pragma once

#include "abi/Launch.h"
#include "runtime/Clock.h"
#include "runtime/Memory.h"
#include "support/Printf.h"

namespace weft::runtime {

/// Consecutive work-groups of a launch, and the code that runs them.
struct Job {
  abi::Entry entry = nullptr;
  const void *arguments = nullptr;
  const abi::Launch *launch = nullptr;
  uint64_t scratchBytes = 0;
  uint64_t firstGroup = 0;
  uint64_t endGroup = 0;
  bool inOrder = false; ///< Groups must start in rising order.
  Duration groupTime{}; ///< What one group is expected to take.
};

/// What the thread that leads a job brings to it.
struct Leader {
  unsigned threads = 1; ///< The most that may work on the job, the leader included; at most threadCount().
  Scratch scratch;
  PrintfBuffer output;
};

struct JobTimes {
  Duration elapsed{};
  Duration groupTime{}; ///< The mean of the groups that the leader ran.
};

/// Runs each group of a job once, on the calling thread and on as many of TBB's workers as the job is worth.
/// It never waits for a worker to turn up: the caller takes whatever nobody else has begun.
JobTimes runJob(const Job &job, Leader &leader);

} // namespace weft::runtime
