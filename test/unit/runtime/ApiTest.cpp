#include <weft/Weft.h>

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <thread>

namespace weft {
namespace {

using Words = std::vector<uint32_t>;

struct Api : testing::Test {
  const Program program = Program::load(KERNELS);
  Queue queue;
};

/// The message of the Error that `action` throws.
std::string messageOf(auto action) {
  try {
    action();
  } catch (const Error &error) {
    return error.what();
  }
  return "no error";
}

#define EXPECT_REFUSED(action, text) EXPECT_PRED_FORMAT2(testing::IsSubstring, text, messageOf([&] { action; }))

TEST_F(Api, RunsOnVectorsInPlace) {
  std::vector<float> x(100003);
  std::ranges::iota(x, 0);
  std::vector<float> y(x.size(), 1);
  queue.launch(program.kernel("saxpy").setArguments(2.0F, x, y), {.global = x.size()}).wait();
  for (size_t index = 0; index < x.size(); ++index) ASSERT_EQ(y[index], 2 * x[index] + 1) << index;
}

TEST_F(Api, ALaunchKeepsItsArgumentsItsBuffersAndItsPlace) {
  Buffer digits = Buffer::copyOf(Words{9, 0});
  {
    Kernel append = Program::load(KERNELS).kernel("append");
    for (uint32_t digit = 1; digit <= 5; ++digit) queue.launch(append.setArguments(digits.slice(0, 4), digit), {1});
    queue.launch(append.setArguments(Buffer(4 << 20), 1), {1 << 20});
  }
  queue.finish();
  EXPECT_EQ(digits.as<uint32_t>()[0], 912345U);
  EXPECT_EQ(digits.as<uint32_t>()[1], 0U);
}

TEST_F(Api, TakesOffsetsAndGroupsThatDoNotDivideTheRange) {
  std::vector<uint64_t> out(6);
  queue.launch(program.kernel("ids").setArguments(out), {.global = {3, 2}, .local = {2, 2}, .offset = {1L << 33, 5}})
      .wait();
  constexpr uint64_t first = (1L << 33) + 5000;
  EXPECT_EQ(out, (std::vector{first, first + 1, first + 2, first + 1000, first + 1001, first + 1002}));

  std::vector data{0, 1, 2, 3, 4, 5};
  queue.launch(program.kernel("reverse").setArguments(data, LocalMemory{16}), {.global = 6, .local = 4}).wait();
  EXPECT_EQ(data, (std::vector{3, 2, 1, 0, 5, 4}));
}

TEST_F(Api, AnEmptyRangeRunsNothing) {
  queue.launch(program.kernel("ids").setArguments(nullptr), {.global = {4, 0}}).wait();
  EXPECT_NO_THROW(queue.finish());
}

TEST_F(Api, UsesARequiredLocalSize) {
  std::vector<uint64_t> out(16);
  Kernel fixed = program.kernel("fixed").setArguments(out);
  queue.launch(fixed, {.global = {8, 2}}).wait();
  EXPECT_EQ(out, std::vector<uint64_t>(16, 42));
  EXPECT_REFUSED(queue.launch(fixed, {.global = {8, 2}, .local = {8, 1}}), "requires 4,2,1");
}

TEST_F(Api, PassesVectorsStructsAndPointers) {
  struct {
    char tag = 3;
    double weight = 100;
  } const item;
  double out = 0;
  int optional = 5000;
  Kernel values = program.kernel("values").setArguments(&out, std::array{1.0F, 2.0F, 4.0F}, item, nullptr);
  queue.launch(values, {1}).wait();
  EXPECT_EQ(out, 307);
  values.set(3, &optional);
  queue.launch(values, {1}).wait();
  EXPECT_EQ(out, 5307);
}

TEST_F(Api, SamplesAndWritesImages) {
  using Format = ImageFormat;
  std::array texels{0.0F, 0.4F, 1.2F};
  const Image in({3, 1}, {Format::Order::R, Format::Channel::Float}, std::as_writable_bytes(std::span(texels)));
  const Image out({2, 1}, {Format::Order::R, Format::Channel::UnormInt8});
  Kernel blend = program.kernel("blend");
  queue.launch(blend.setArguments(in, Sampler{.filter = Sampler::Filter::Linear}, out), {2}).wait();
  EXPECT_EQ(out.bytes()[0], std::byte{51});
  EXPECT_EQ(out.bytes()[1], std::byte{204});

  EXPECT_REFUSED(blend.set(1, Sampler{.addressing = Sampler::Addressing::Repeat}), "normalized coordinates");
  EXPECT_REFUSED(blend.set(0, Buffer(4)), "takes an image, not a buffer");
  EXPECT_REFUSED(Image({3, 1}, {}, out.bytes()), "takes 48 bytes, not 2");
}

TEST_F(Api, HotCodeIsLeftWhenItsAssumptionsBreak) {
  Words out(1 << 16);
  const Words ones(out.size(), 1);
  Kernel accumulate = program.kernel("accumulate").setArguments(out, ones, 3);
  uint32_t expected = 0;
  // Long enough to earn a hot variant; the result is right either way.
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
  for (; std::chrono::steady_clock::now() < end; expected += 3) queue.launch(accumulate, {out.size()}).wait();
  queue.launch(accumulate.setArguments(out, ones, 5), {out.size()});
  queue.launch(accumulate.setArguments(out, out, 3), {out.size()}).wait();
  EXPECT_EQ(out, Words(out.size(), (expected + 5) * 8));
}

TEST_F(Api, LaunchesStartUnwaitedAndFollowEventsOfOtherQueues) {
  std::array<std::atomic<int>, 2> flags{};
  Words digits{0};
  Queue other;
  const Event first = queue.launch(program.kernel("handshake").setArguments(flags.data()), {1});
  const Event second = other.launch(program.kernel("append").setArguments(digits, 7), {1}, {first});
  while (flags[0] == 0) std::this_thread::yield();
  EXPECT_FALSE(first.isOver() || second.isOver());
  flags[1] = 1;
  second.wait();
  EXPECT_TRUE(first.isOver());
  EXPECT_EQ(digits[0], 7U);
}

TEST_F(Api, ThreadsMayShareAProgramAndAQueue) {
  Words total(1 << 14);
  const Words ones(total.size(), 1);
  {
    std::array<std::jthread, 4> threads;
    for (std::jthread &thread : threads)
      thread = std::jthread([&] {
        const Kernel accumulate = program.kernel("accumulate").setArguments(total, ones, 1);
        for (int count = 0; count < 500; ++count)
          if (const Event event = queue.launch(accumulate, {total.size()}); count % 7 == 0) event.wait();
      });
  }
  queue.finish();
  EXPECT_EQ(total, Words(total.size(), 2000));
}

TEST_F(Api, SaysWhatIsWrong) {
  Kernel saxpy = program.kernel("saxpy");
  std::vector<double> doubles(4);
  EXPECT_REFUSED(program.kernel(), "several kernels");
  EXPECT_REFUSED(program.kernel("nothing"), "no kernel 'nothing'");
  EXPECT_REFUSED(Program::load("/nonexistent.spv"), "No such file");
  EXPECT_REFUSED(Program::load(KERNELS, {.width = 3}), "power of two");
  EXPECT_REFUSED(Program::load(KERNELS, {.constants = {{5, 1}}}), "no specialization constant 5");
  EXPECT_REFUSED(saxpy.setArguments(1.0F), "takes 3 arguments, not 1");
  EXPECT_REFUSED(saxpy.set(3, 1), "no parameter 3");
  EXPECT_REFUSED(saxpy.set(0, 2.0), "'a' of kernel 'saxpy' takes f32, not f64");
  EXPECT_REFUSED(saxpy.set(0, 2), "takes f32, not i32");
  EXPECT_REFUSED(saxpy.set(1, doubles), "takes f32, not f64");
  EXPECT_REFUSED(saxpy.set(1, std::vector<float>(4)), "temporary");
  EXPECT_REFUSED(saxpy.set(1, LocalMemory{4}), "takes a buffer, not local memory");
  EXPECT_REFUSED(queue.launch(saxpy, {4}), "no argument for parameter 'a'");
  EXPECT_REFUSED(Buffer(8).slice(4, 5), "not within");
  EXPECT_REFUSED(Image({4, 0}, {}), "size 4,0,1");

  saxpy.setArguments(1.0F, Buffer(16), Buffer(16));
  EXPECT_REFUSED(queue.launch(saxpy, {}), "needs a global size");
  EXPECT_REFUSED(queue.launch(saxpy, {.global = 4, .local = {2, 2}}), "more dimensions");
  EXPECT_REFUSED(queue.launch(program.kernel("reverse").setArguments(nullptr, LocalMemory{1L << 40}), {4}),
                 "local memory");
}

constexpr std::string_view preamble = R"(
  OpCapability Addresses
  OpCapability Kernel
  OpCapability Linkage
  OpMemoryModel Physical64 OpenCL
)";

constexpr std::string_view importer = R"(
  OpEntryPoint Kernel %main "main"
  OpDecorate %answer LinkageAttributes "answer" Import
  %void = OpTypeVoid
  %int = OpTypeInt 32 0
  %pointer = OpTypePointer CrossWorkgroup %int
  %getter = OpTypeFunction %int
  %kernel = OpTypeFunction %void %pointer
  %answer = OpFunction %int None %getter
  OpFunctionEnd
  %main = OpFunction %void None %kernel
  %out = OpFunctionParameter %pointer
  %entry = OpLabel
  %value = OpFunctionCall %int %answer
  OpStore %out %value
  OpReturn
  OpFunctionEnd
)";

constexpr std::string_view exporter = R"(
  OpDecorate %answer LinkageAttributes "answer" Export
  OpDecorate %value SpecId 3
  %int = OpTypeInt 32 0
  %value = OpSpecConstant %int 42
  %getter = OpTypeFunction %int
  %answer = OpFunction %int None %getter
  %entry = OpLabel
  OpReturnValue %value
  OpFunctionEnd
)";

TEST_F(Api, LinksModulesAndSetsTheirConstants) {
  const std::string first = std::string(preamble).append(importer);
  const std::string second = std::string(preamble).append(exporter);
  const auto answer = [&](const BuildOptions &options) {
    int out = 0;
    queue.launch(Program::link({first, second}, options).kernel().setArguments(&out), {1}).wait();
    return out;
  };
  EXPECT_EQ(answer({}), 42);
  EXPECT_EQ(answer({.constants = {{3, -7}}}), -7);
  EXPECT_REFUSED(answer({.constants = {{3, 1.5}}}), "is i32, but its value has 8 bytes");
  EXPECT_REFUSED(Program{first}, "answer");
}

} // namespace
} // namespace weft
