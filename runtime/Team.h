#pragma once

#include "abi/Launch.h"
#include "runtime/Clock.h"
#include "runtime/Memory.h"
#include "runtime/Processor.h"
#include "support/Printf.h"

namespace weft::runtime {

/// A kernel's code, and what every call of it gets.
struct Call {
  abi::Entry entry = nullptr;
  const void *arguments = nullptr;
  const abi::Launch *launch = nullptr;

  void operator()(const Scratch &scratch, uint64_t firstGroup, uint64_t endGroup) const {
    entry(arguments, launch, scratch.data(), firstGroup, endGroup);
  }
};

/// Consecutive work-groups of a launch: at least one.
struct Job {
  Call call;
  uint64_t scratchBytes = 0;
  uint64_t firstGroup = 0;
  uint64_t endGroup = 0;
  bool inOrder = false; ///< Groups must start in rising order.
  Duration groupTime{}; ///< What one group is expected to take.

  uint64_t groups() const { return endGroup - firstGroup; }
};

/// What the thread that leads a job brings to it.
struct Leader {
  unsigned threads = 1; ///< The most that may work on the job, the leader included; at most threadCount().
  Scratch scratch;
  PrintfBuffer output;
  abi::Fault fault = abi::Fault::None;
  alignas(interferenceBytes) abi::Launch launch{}; ///< Stays put, so that the helpers keep it in their caches.
};

struct JobTimes {
  Duration elapsed{};
  Duration groupTime{}; ///< The mean of the groups that the leader ran.
};

/// Runs each group of a job once, on the calling thread and on as many of TBB's workers as the job is worth.
/// It never waits for a worker to turn up: the caller takes whatever nobody else has begun.
JobTimes runJob(const Job &job, Leader &leader);

} // namespace weft::runtime
