#include "runtime/Variants.h"

#include "runtime/Arithmetic.h"
#include "runtime/Resources.h"
#include "support/Settings.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace weft::runtime {
namespace {

using namespace std::chrono_literals;
using Kind = abi::Parameter::Kind;

constexpr Duration leastCompileTime = 20ms;
/// A kernel whose generic code was in the disk cache is run again and again, and all later runs share one compile.
constexpr Duration sharedCompileTime = 4ms;

/// What a hot variant must serve before it is refined for the first time, in launches and in compile times.
constexpr uint64_t launchesToRefine = 16;
constexpr unsigned compileTimesToRefine = 4;
constexpr unsigned mostRefinements = 3;
/// Fewer than to refine, which starts the count again.
constexpr unsigned compileTimesToContest = 2;

auto rank(const jit::Variant &variant) { return std::pair(variant.hot, assumptionCount(variant)); }

void accumulate(std::optional<jit::Variant> &shared, const Facts &facts, unsigned width) {
  if (shared) return facts.weaken(*shared);
  shared = facts.strongest(width);
}

} // namespace

Variants::Variants(const abi::KernelInfo &kernel, Compiler compiler, unsigned width, Specialize specialize)
    : kernel(kernel), compiler(std::move(compiler)), width(width), specialize(specialize) {}

Variants::Plan Variants::plan(const Range &range, const Arguments &arguments, double share) {
  const std::lock_guard lock(mutex);
  const abi::Launch launch = cut(range, arguments);
  const Facts facts(launch, arguments, traits());
  Compiled *best = bestFor(facts);
  if (!best) best = &compileGeneric(range, arguments);
  observe(facts, *best);
  const Duration coming = expectedTime(launch) * share;
  if (isDue(*best, coming)) best = &improve(*best);
  if (isRivalDue(*best, coming)) compileRival(*best);
  return planFor(launch, *best);
}

std::optional<Variants::Plan> Variants::planIfQuick(const Range &range, const Arguments &arguments, Duration patience) {
  const std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock || itemTime.load(std::memory_order_relaxed) == 0ns || traits().mayWait) return std::nullopt;

  const abi::Launch launch = cut(range, arguments);
  const Duration expected = expectedTime(launch);
  const Facts facts(launch, arguments, traits());
  Compiled *best = bestFor(facts);
  if (!best || expected > patience || isDue(*best, expected) || isRivalDue(*best, expected)) return std::nullopt;
  observe(facts, *best);
  return planFor(launch, *best);
}

void Variants::record(const Plan &plan, const JobTimes &times) {
  // These only steer the policy, so an update lost to another thread's does no harm.
  constexpr auto relaxed = std::memory_order_relaxed;
  const auto items = static_cast<double>(volume(plan.launch.globalSize));
  const auto groups = static_cast<double>(volume(plan.launch.groupCount));
  const Duration time = std::max<Duration>(times.groupTime, 1ns) * groups / items;
  itemTime.store(time, relaxed);
  plan.variant->timeUsed.store(plan.variant->timeUsed.load(relaxed) + times.elapsed, relaxed);
  if (!plan.isTrial) return;

  const std::unique_lock lock(mutex, std::try_to_lock);
  Contest &contest = plan.variant->contest;
  if (!lock || contest.isOver()) return;
  contest.record(plan.code != &plan.variant->code, time);
  if (contest.isOver())
    log(kernel.name + ": the rival of its hot code has " + (contest.favoursRival() ? "won" : "lost"));
}

jit::Variant Variants::strongest(const Range &range, const Arguments &arguments) {
  const std::lock_guard lock(mutex);
  const abi::Launch launch = cut(range, arguments);
  return Facts(launch, arguments, traits()).strongest(width);
}

const jit::Code &Variants::checkedCode() {
  const std::lock_guard lock(mutex);
  if (!checked) checked = compiler({.width = 1, .checked = true});
  return *checked;
}

Variants::Compiled &Variants::compile(const jit::Variant &variant) {
  const auto start = Clock::now();
  jit::Code code = compiler(variant);
  if (!variant.hot) compileTime = std::max<Duration>(compileTime, Clock::now() - start);
  hotCount += variant.hot;
  const auto isWorse = [&](const Compiled &other) { return rank(other.variant) < rank(variant); };
  Compiled &compiled = *variants.emplace(std::ranges::find_if(variants, isWorse));
  compiled.variant = variant;
  compiled.code = std::move(code);
  return compiled;
}

Variants::Compiled &Variants::compileGeneric(const Range &range, const Arguments &arguments) {
  jit::Variant variant{.width = width, .smallRange = isSmallRange(range.globalSize, range.globalOffset)};
  if (specialize != Specialize::Never && variants.size() - hotCount < formatLimit)
    for (const auto [index, parameter] : std::views::enumerate(kernel.parameters))
      if ((parameter.kind == Kind::Image || parameter.kind == Kind::Sampler) && arguments.isSet(index))
        variant.values[index] = arguments.bits(index);
  return compile(variant);
}

abi::Launch Variants::cut(const Range &range, const Arguments &arguments) {
  if (variants.empty()) compileGeneric(range, arguments); // For its traits.
  if (range != lastRange) {
    // The reference path relies on no analysis.
    const bool isVisible = traits().seesGroups || kernel.requiredLocalSize || width == 1;
    Range turned = range;
    for (abi::Size3 *size : {&turned.globalSize, &turned.globalOffset})
      std::swap((*size)[0], (*size)[traits().fastestDimension]);
    lastCut = cutRange(turned, isVisible ? visibleLocalSize(range, kernel) : fastestLocalSize(turned, threadCount()));
    lastRange = range;
  }
  lastCut.localArgumentBytes = arguments.localArgumentBytes();
  return lastCut;
}

Variants::Compiled *Variants::bestFor(const Facts &facts) {
  const auto found = std::ranges::find_if(variants, [&](const Compiled &each) { return facts.satisfy(each.variant); });
  return found == variants.end() ? nullptr : &*found;
}

void Variants::observe(const Facts &facts, Compiled &compiled) {
  accumulate(alwaysShared, facts, width);
  accumulate(compiled.shared, facts, width);
  ++compiled.launches;
}

bool Variants::isDue(const Compiled &compiled, Duration coming) const {
  if (specialize == Specialize::Never || hotCount == limit) return false;
  const Duration time = compiled.timeUsed.load(std::memory_order_relaxed) + coming;
  if (!compiled.variant.hot)
    return specialize == Specialize::Always || time >= (compiled.code.wasCached ? sharedCompileTime : price());
  // The last place is kept for a variant that fits every launch.
  return refinements < mostRefinements && hotCount + 1 < limit &&
         compiled.launches >= launchesToRefine << refinements &&
         time >= price() * (compileTimesToRefine << refinements);
}

Variants::Compiled &Variants::improve(Compiled &compiled) {
  const jit::Variant shared = *std::exchange(compiled.shared, std::nullopt);
  compiled.timeUsed = 0ns;
  compiled.launches = 0;
  jit::Variant better = compiled.variant.hot ? shared : *alwaysShared;
  if (hotCount + 1 == limit) better = {.width = width, .hot = true, .smallRange = better.smallRange};
  if (rank(better) <= rank(compiled.variant)) return compiled;
  refinements += compiled.variant.hot;
  Compiled *result = &compiled;
  if (!attempt([&] { result = &compile(better); })) hotCount = limit;
  return *result;
}

bool Variants::isRivalDue(const Compiled &compiled, Duration coming) const {
  if (!compiled.code.hasRival || compiled.rival) return false;
  // Until the code has run, `coming` goes by what slower code took.
  const Duration used = compiled.timeUsed.load(std::memory_order_relaxed);
  return specialize == Specialize::Always || (used > 0ns && used + coming >= price() * compileTimesToContest);
}

void Variants::compileRival(Compiled &compiled) {
  jit::Variant rival = compiled.variant;
  rival.isRival = true;
  if (!attempt([&] { compiled.rival = compiler(rival); })) compiled.code.hasRival = false;
}

/// Hot code only saves time, so if it fails to compile, a kernel that has run until now goes on running.
bool Variants::attempt(const std::function<void()> &compileHot) const {
  try {
    compileHot();
    return true;
  } catch (const Error &error) {
    if (specialize == Specialize::Always) throw;
    log("kernel '" + kernel.name + "' keeps the code that it has: " + error.what());
    return false;
  }
}

Duration Variants::price() const { return std::max(leastCompileTime, compileTime); }

Duration Variants::expectedTime(const abi::Launch &launch) const {
  const auto threads = static_cast<double>(std::min<uint64_t>(threadCount(), volume(launch.groupCount)));
  return itemTime.load(std::memory_order_relaxed) * static_cast<double>(volume(launch.globalSize)) / threads;
}

Variants::Plan Variants::planFor(const abi::Launch &launch, Compiled &compiled) const {
  const bool awaitsRival = compiled.code.hasRival && !compiled.rival;
  Plan plan{.launch = launch,
            .code = compiled.contest.favoursRival() ? &*compiled.rival : &compiled.code,
            .isFinal = compiled.variant.hot ? !awaitsRival : specialize == Specialize::Never,
            .isTrial = compiled.rival && !compiled.contest.isOver(),
            .variant = &compiled};
  if (const Duration time = itemTime.load(std::memory_order_relaxed); time > 0ns)
    plan.groupTime = time * static_cast<double>(volume(launch.globalSize)) / volume(launch.groupCount);
  return plan;
}

} // namespace weft::runtime
