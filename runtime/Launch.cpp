#include "runtime/Launch.h"

#include "runtime/Arithmetic.h"
#include "runtime/check/CheckedLaunch.h"
#include "support/Settings.h"
#include "weft/Error.h"

#include <algorithm>
#include <utility>

namespace weft::runtime {
namespace {

using namespace std::chrono_literals;

/// A slice this long predicts the rest, although its first groups fault pages in and warm the caches.
constexpr Duration tellingTime = 1ms;

/// Assumed of groups that have never been timed: enough that all threads are called on.
constexpr Duration guessedGroupTime = 1ms;

/// Runs some of a plan's groups, and brings its estimate up to date.
Duration runSlice(Variants &variants, Variants::Plan &plan, const Arguments &arguments, Leader &leader, uint64_t first,
                  uint64_t end) {
  plan.launch.host = &leader.output;
  plan.launch.fault = &leader.fault;
  updateShared(leader.launch, plan.launch);
  const Job job{.call = {plan.code->entry, arguments.block(), &leader.launch},
                .scratchBytes = plan.code->scratch.bytesFor(plan.launch),
                .firstGroup = first,
                .endGroup = end,
                .inOrder = plan.code->traits.mayWait,
                .groupTime = plan.groupTime.value_or(guessedGroupTime)};
  const JobTimes times = runJob(job, leader);
  const abi::Fault fault = std::exchange(leader.fault, abi::Fault::None);
  leader.output.flush();
  if (fault != abi::Fault::None) throwFault(fault);
  variants.record(plan, times);
  plan.groupTime = times.groupTime;
  return times.elapsed;
}

} // namespace

void throwFault(abi::Fault) {
  throw Error(Error::Kind::LaunchFailed, "a work-item's variable-length arrays need more than " +
                                             std::to_string(abi::maxVariableLengthBytes) + " bytes");
}

void runLaunch(Variants &variants, const Range &range, const Arguments &arguments, Leader &leader) {
  Variants::Plan plan = variants.plan(range, arguments);
  const uint64_t groups = volume(plan.launch.groupCount);
  uint64_t done = 0;
  const auto runNext = [&](uint64_t count) {
    const uint64_t first = std::exchange(done, done + std::min(count, groups - done));
    return runSlice(variants, plan, arguments, leader, first, done);
  };
  const auto planRest = [&] { plan = variants.plan(range, arguments, static_cast<double>(groups - done) / groups); };

  // Growing slices show whether the rest is worth better code: hot in place of generic, and then a rival.
  for (const jit::Code *timed = nullptr; !plan.isFinal && plan.code != timed;) {
    timed = plan.code;
    Duration elapsed{};
    for (uint64_t slice = leader.threads; elapsed < tellingTime && slice <= (groups - done) / 2; slice *= 4)
      elapsed = runNext(slice);
    if (elapsed > Duration()) planRest();
  }
  while (plan.isTrial) {
    const double groupsPerThread = std::clamp<double>(tellingTime / plan.groupTime.value_or(guessedGroupTime), 1, 1e9);
    runNext(leader.threads * static_cast<uint64_t>(groupsPerThread));
    if (done == groups) return;
    planRest();
  }
  runNext(groups);
}

void runLaunch(const Kernel &kernel, const Range &range, Leader &leader) {
  if (settings().check) return check::runAndReport(kernel, range);
  runLaunch(kernel.variants, range, kernel.arguments, leader);
}

std::optional<Duration> runLaunchIfQuick(Variants &variants, const Range &range, const Arguments &arguments,
                                         Leader &leader, Duration patience) {
  std::optional<Variants::Plan> plan = variants.planIfQuick(range, arguments, patience);
  if (!plan) return std::nullopt;
  return runSlice(variants, *plan, arguments, leader, 0, volume(plan->launch.groupCount));
}

} // namespace weft::runtime
