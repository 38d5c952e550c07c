#pragma once

#include "runtime/Assumptions.h"
#include "runtime/Clock.h"
#include "runtime/Contest.h"
#include "runtime/Mutex.h"
#include "runtime/Range.h"
#include "runtime/Team.h"

#include <atomic>
#include <functional>
#include <list>

namespace weft::runtime {

/// When a kernel gets hot code.
enum class Specialize { WhenHot, Always, Never };

/// One kernel's compiled variants, and the policy that picks among them and adds to them.
///
/// A launch that no hot variant fits runs generic code. Once that has used as much time as a compile takes, the kernel
/// gets a hot variant that assumes what *all* its launches have shared. Each such variant assumes less than the one
/// before, so arguments that keep changing soon stop costing compiles. A hot variant that has served a long run of
/// launches with more in common is refined for them, and the run needed doubles every time.
///
/// Hot code that has a rival meets it in a `Contest`, once it has run for long enough to pay for the compile.
///
/// All members may be called from several threads at once.
class Variants {
  struct Compiled;

public:
  using Compiler = std::function<jit::Code(const jit::Variant &)>;

  /// The most hot variants of one kernel.
  static constexpr size_t limit = 8;
  /// The most generic variants that assume image formats and samplers. Code for all of them takes about as long to
  /// compile as these together.
  static constexpr size_t formatLimit = 4;

  /// How to run one launch. It is valid as long as the Variants are.
  struct Plan {
    abi::Launch launch;
    const jit::Code *code = nullptr;
    std::optional<Duration> groupTime; ///< Judging by the last launch.
    bool isFinal = true;               ///< If not, better code may be worth having once the time is known.
    bool isTrial = false;              ///< It is a turn in a contest, so a slice of the launch will do.
    Compiled *variant = nullptr;
  };

  Variants(const abi::KernelInfo &kernel, Compiler compiler, unsigned width, Specialize specialize);

  /// Compiles first, if the kernel has no code for the launch or has earned better code. The range is not empty.
  /// `share` is the part of it that is still to run.
  Plan plan(const Range &range, const Arguments &arguments, double share = 1);

  /// The plan for a launch that needs no compile, cannot wait for anything, and should take less than `patience`.
  std::optional<Plan> planIfQuick(const Range &range, const Arguments &arguments, Duration patience);

  /// Tells what some groups of a plan took.
  void record(const Plan &plan, const JobTimes &times);

  /// The variant that would be compiled if all launches were like this one.
  jit::Variant strongest(const Range &range, const Arguments &arguments);

  /// The code for checked launches, compiled at the first call. No plan uses it.
  const jit::Code &checkedCode();

private:
  struct Compiled {
    jit::Variant variant;
    jit::Code code;
    std::atomic<Duration> timeUsed;     ///< Since the variant was last considered for replacement.
    uint64_t launches = 0;              ///< Likewise.
    std::optional<jit::Variant> shared; ///< What those launches had in common.
    std::optional<jit::Code> rival;
    Contest contest;
  };

  Compiled &compile(const jit::Variant &variant);
  Compiled &compileGeneric(const Range &range, const Arguments &arguments);
  const jit::KernelTraits &traits() const { return variants.back().code.traits; }
  abi::Launch cut(const Range &range, const Arguments &arguments);
  Compiled *bestFor(const Facts &facts);
  void observe(const Facts &facts, Compiled &compiled);
  bool isDue(const Compiled &compiled, Duration coming) const;
  Compiled &improve(Compiled &compiled);
  bool isRivalDue(const Compiled &compiled, Duration coming) const;
  void compileRival(Compiled &compiled);
  bool attempt(const std::function<void()> &compileHot) const;
  Duration price() const;
  Duration expectedTime(const abi::Launch &launch) const;
  Plan planFor(const abi::Launch &launch, Compiled &compiled) const;

  const abi::KernelInfo &kernel;
  const Compiler compiler;
  const unsigned width;
  const Specialize specialize;

  std::atomic<Duration> itemTime; ///< One thread's time for a work-item in the last launch; zero before the first.

  Mutex mutex;                  ///< Guards all that follows, and is held while compiling.
  std::list<Compiled> variants; ///< The best first. None is ever removed, since a launch may be running it.
  std::optional<jit::Code> checked;
  size_t hotCount = 0;
  unsigned refinements = 0;
  Duration compileTime{}; ///< Of the slowest generic variant.
  std::optional<jit::Variant> alwaysShared;
  std::optional<Range> lastRange;
  abi::Launch lastCut{};
};

} // namespace weft::runtime
