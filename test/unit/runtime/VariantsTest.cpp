#include "runtime/Variants.h"

#include "Signatures.h"
#include "runtime/Arithmetic.h"
#include "runtime/Image.h"
#include "runtime/Launch.h"
#include "runtime/Resources.h"

#include <gtest/gtest.h>

#include <ranges>
#include <thread>

namespace weft::runtime {
namespace {

using namespace std::chrono_literals;
using abi::Size3;
using enum abi::Parameter::Kind;

/// A kernel `(global *out, global *in, long n, long other)`, of which `n` steers. Launches are only planned, and are
/// said to have taken whatever time the test likes.
struct Policy : testing::Test {
  Policy() {
    arguments.setMemory(0, Memory::allocate(8));
    arguments.setMemory(1, input);
    set(2, 7);
    set(3, 9);
  }

  void set(unsigned index, uint64_t value) { arguments.setValue(index, &value); }

  Variants makeVariants(unsigned width, Specialize specialize) { return makeVariants(width, specialize, kernel); }

  Variants makeVariants(unsigned width, Specialize specialize, const abi::KernelInfo &info) {
    const auto compile = [this](const jit::Variant &variant) {
      compiled.push_back(variant);
      if ((variant.hot && failsWhenHot) || (variant.isRival && failsAsRival))
        throw Error(Error::Kind::Internal, "a fault");
      return jit::Code{.entry = entry,
                       .traits = traits,
                       .memory = std::make_shared<jit::Variant>(variant),
                       .wasCached = isCached,
                       .hasRival = hasRival && variant.hot};
    };
    return {info, compile, width, specialize};
  }

  /// Returns the variant that the launch got.
  jit::Variant launch(Variants &chooser, Duration time) {
    const Variants::Plan plan = chooser.plan(range, arguments);
    const jit::Variant &variant = *static_cast<jit::Variant *>(plan.code->memory.get());
    EXPECT_TRUE(Facts(plan.launch, arguments, traits).satisfy(variant));
    chooser.record(plan, {time, time * threadCount() / volume(plan.launch.groupCount)});
    return variant;
  }
  jit::Variant launch(Duration time) { return launch(variants, time); }

  const abi::KernelInfo kernel = kernelTaking({Global, Global, Value, Value});
  const Memory input = Memory::allocate(8);
  Arguments arguments{kernel};
  Range range{.globalSize = {4096, 1, 1}, .localSize = Size3{64, 1, 1}};
  jit::KernelTraits traits{.steeringParameters = {2}, .writtenParameters = {0}};
  bool failsWhenHot = false;
  bool failsAsRival = false;
  bool isCached = false;
  bool hasRival = false;
  abi::Entry entry = nullptr;
  std::vector<jit::Variant> compiled;
  Variants variants = makeVariants(0, Specialize::WhenHot);
};

TEST_F(Policy, AKernelThatRunsBrieflyStaysGeneric) {
  for (int count = 0; count < 100; ++count) launch(10us);
  EXPECT_EQ(compiled, std::vector{jit::Variant{.smallRange = true}});
}

TEST_F(Policy, GenericCodeAssumesTheFirstFewImageFormats) {
  const abi::KernelInfo reader = kernelTaking({abi::Parameter::Kind::Image, Value});
  Variants chooser = makeVariants(0, Specialize::WhenHot, reader);
  arguments = Arguments(reader);
  set(1, 7);
  traits = {.steeringParameters = {0, 1}};

  using enum abi::ChannelOrder;
  for (int round = 0; round < 2; ++round)
    for (const auto [index, order] : std::views::enumerate(std::array{R, RG, RA, RGBA, A, Intensity})) {
      const abi::ImageFormat format{order, abi::ChannelType::Float};
      arguments.setImage(
          0, std::make_shared<runtime::Image>(Size3{1, 1, 1}, format, Memory::allocate(abi::texelBytes(format))));
      std::map<unsigned, uint64_t> expected;
      if (std::cmp_less(index, Variants::formatLimit)) expected[0] = std::bit_cast<uint64_t>(format);
      EXPECT_EQ(launch(chooser, 10us).values, expected);
    }
  EXPECT_EQ(compiled.size(), Variants::formatLimit + 1);
}

TEST_F(Policy, AKernelThatEarlierProcessesRanGetsHotSooner) {
  for (const bool cached : {false, true}) {
    isCached = cached;
    Variants own = makeVariants(0, Specialize::WhenHot);
    for (int count = 0; count < 8; ++count) launch(own, 1ms);
    EXPECT_EQ(launch(own, 1ms).hot, cached);
  }
}

TEST_F(Policy, AKernelThatMakesPointersNeverHasDisjointBuffers) {
  traits.makesPointers = true;
  for (int count = 0; count < 1000; ++count) EXPECT_FALSE(launch(1ms).disjointBuffers);
  EXPECT_TRUE(compiled.back().hot);
}

TEST_F(Policy, AHotKernelAssumesAllThatItsLaunchesShared) {
  for (int count = 0; count < 1000; ++count) launch(1ms);
  const jit::Variant expected{.hot = true,
                              .smallRange = true,
                              .uniformGroups = true,
                              .disjointBuffers = true,
                              .globalSize = range.globalSize,
                              .globalOffset = Size3{},
                              .localSize = range.localSize,
                              .values = {{2, 7}}};
  EXPECT_EQ(launch(1ms), expected);
  EXPECT_EQ(compiled.size(), 2U);
}

TEST_F(Policy, AGridBoundIsCoveredOnlyUpToTheGlobalSize) {
  traits.gridBounds = {{.parameter = 2}};
  Variants eager = makeVariants(0, Specialize::Always);
  for (const uint64_t bound : {7, 4096, 100}) {
    set(2, bound);
    EXPECT_TRUE(launch(eager, 1us).coversGridBounds);
  }
  set(2, 4097);
  EXPECT_FALSE(launch(eager, 1us).coversGridBounds);
}

TEST_F(Policy, ACounterIsNotAssumed) {
  for (int count = 0; count < 1000; ++count) {
    set(2, count);
    launch(1ms);
  }
  ASSERT_EQ(compiled.size(), 2U);
  EXPECT_TRUE(compiled[1].values.empty());
  EXPECT_EQ(compiled[1].globalSize, range.globalSize);
}

TEST_F(Policy, EveryAssumptionIsCheckedAtEveryLaunch) {
  Variants eager = makeVariants(0, Specialize::Always);
  EXPECT_EQ(assumptionCount(launch(eager, 1us)), 7U);
  set(2, 8);
  EXPECT_TRUE(launch(eager, 1us).values.empty());
  arguments.setMemory(0, input);
  EXPECT_FALSE(launch(eager, 1us).disjointBuffers);
  range.globalSize[0] = 4095;
  EXPECT_FALSE(launch(eager, 1us).uniformGroups);
  range.localSize = {32, 1, 1};
  EXPECT_FALSE(launch(eager, 1us).localSize);
  range.globalOffset[0] = uint64_t(1) << 32;
  EXPECT_FALSE(launch(eager, 1us).smallRange);
}

TEST_F(Policy, ALongNewPhaseIsSpecializedAgain) {
  for (const uint64_t n : {1, 2}) {
    set(2, n);
    for (int count = 0; count < 1000; ++count) launch(1ms);
    EXPECT_EQ(launch(1ms).values, (std::map<unsigned, uint64_t>{{2, n}}));
  }
}

TEST_F(Policy, ChangesAtAnyPaceStopCostingCompiles) {
  for (int count = 0; count < 20000; ++count) {
    set(2, count / 50);
    range.globalSize[0] = 4096 + count / 700;
    range.globalOffset[0] = count / 3000;
    const jit::Variant variant = launch(30ms);
    ASSERT_TRUE(count < 2 || variant.hot) << count;
  }
  EXPECT_LE(compiled.size(), Variants::limit + 1);
}

TEST_F(Policy, AFailedHotCompileIsNeitherFatalNorRepeated) {
  failsWhenHot = true;
  for (int count = 0; count < 100; ++count) EXPECT_FALSE(launch(1s).hot);
  EXPECT_EQ(compiled.size(), 2U);

  Variants eager = makeVariants(0, Specialize::Always);
  EXPECT_THROW(launch(eager, 1s), Error);
}

TEST_F(Policy, NeverMeansNever) {
  Variants lazy = makeVariants(0, Specialize::Never);
  for (int count = 0; count < 100; ++count) EXPECT_FALSE(launch(lazy, 1s).hot);
}

TEST_F(Policy, TheLocalSizeIsIgnoredOnlyIfUnseenAndOffTheReferencePath) {
  range.localSize = {3, 1, 1};
  EXPECT_EQ(variants.plan(range, arguments).launch.localSize, range.localSize);
  traits.seesGroups = false;
  EXPECT_NE(makeVariants(0, Specialize::Never).plan(range, arguments).launch.localSize, range.localSize);
  EXPECT_EQ(makeVariants(1, Specialize::Never).plan(range, arguments).launch.localSize, range.localSize);
}

TEST_F(Policy, OnlyALaunchKnownToBeShortIsQuick) {
  EXPECT_FALSE(variants.planIfQuick(range, arguments, 1s));
  launch(10us);
  EXPECT_TRUE(variants.planIfQuick(range, arguments, 100us));
  range.globalSize[0] *= 1000;
  EXPECT_FALSE(variants.planIfQuick(range, arguments, 100us));
}

TEST_F(Policy, AKernelThatMayWaitIsNeverQuick) {
  traits.mayWait = true;
  launch(10us);
  EXPECT_FALSE(variants.planIfQuick(range, arguments, 1s));
}

TEST_F(Policy, ALongFirstLaunchChangesCodeOnTheWay) {
  static uint64_t nextGroup;
  nextGroup = 0;
  entry = [](const void *, const abi::Launch *, void *, uint64_t first, uint64_t end) {
    EXPECT_EQ(first, nextGroup);
    nextGroup = end;
    std::this_thread::sleep_for(2ms);
  };
  range.globalSize[0] = 1 << 20;
  Leader leader;
  runLaunch(variants, range, arguments, leader);
  EXPECT_EQ(nextGroup, range.globalSize[0] / 64);
  ASSERT_EQ(compiled.size(), 2U);
  EXPECT_TRUE(compiled[1].hot);
}

TEST_F(Policy, HotCodeMeetsItsRivalOnceItHasRunAWhile) {
  hasRival = true;
  for (const bool isFaster : {false, true}) {
    Variants own = makeVariants(0, Specialize::WhenHot);
    compiled.clear();
    while (!launch(own, 1ms).hot) continue;
    for (int count = 0; count < 10; ++count) launch(own, 1ms);
    EXPECT_EQ(compiled.size(), 2U);

    for (int count = 0; count < 200; ++count) {
      const bool isRival = static_cast<jit::Variant *>(own.plan(range, arguments).code->memory.get())->isRival;
      launch(own, isRival == isFaster ? 1ms : 2ms);
    }
    ASSERT_EQ(compiled.size(), 3U);
    EXPECT_TRUE(compiled[2].isRival);
    for (int count = 0; count < 4; ++count) EXPECT_EQ(launch(own, 1ms).isRival, isFaster);
  }
}

TEST_F(Policy, ARivalThatFailsToCompileIsNotTriedAgain) {
  hasRival = failsAsRival = true;
  for (int count = 0; count < 100; ++count) EXPECT_FALSE(launch(10ms).isRival);
  EXPECT_EQ(std::ranges::count(compiled, true, &jit::Variant::isRival), 1);
}

TEST_F(Policy, AContestWithinALaunchRunsEachGroupOnce) {
  static uint64_t nextGroup;
  nextGroup = 0;
  entry = [](const void *, const abi::Launch *, void *, uint64_t first, uint64_t end) {
    EXPECT_EQ(first, nextGroup);
    nextGroup = end;
    std::this_thread::sleep_for(1ms);
  };
  hasRival = true;
  range.globalSize[0] = 1 << 20;
  Leader leader;
  runLaunch(variants, range, arguments, leader);
  EXPECT_EQ(nextGroup, range.globalSize[0] / 64);
  EXPECT_TRUE(compiled.back().isRival);
  EXPECT_FALSE(variants.plan(range, arguments).isTrial);
}

} // namespace
} // namespace weft::runtime
