// WEFT_RANDOM_KERNELS and WEFT_RANDOM_SEED give the number of kernels and the first one's seed. A failure, a crash or a
// hang leaves the kernel in `random-PID-SEED.spvasm`.

#include "test/unit/jit/random/RandomKernel.h"
#include "jit/Program.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <random>
#include <unistd.h>

namespace weft::test {
namespace {

/// A miscompiled loop may never end. This ends the test instead.
constexpr unsigned secondsForOneKernel = 120;

uint64_t setting(const char *name, uint64_t otherwise) {
  const char *text = std::getenv(name);
  return text ? std::stoull(text) : otherwise;
}

Memory initialMemory(const RandomKernel &kernel, uint64_t seed) {
  Memory memory{std::vector<uint32_t>(inputLength), std::vector<uint32_t>(kernel.items() * outputsPerItem, 0xDEAD),
                std::vector<uint32_t>(counterCount)};
  std::mt19937 random(seed);
  for (uint32_t &element : memory.input) element = random() >> random() % 32;
  return memory;
}

/// Specialized code, with the planner's tile or a given one.
jit::Variant hotVariant(const RandomKernel &kernel, uint64_t seed) {
  const abi::Launch &launch = kernel.launch;
  std::mt19937 random(seed);
  jit::Variant hot{
      .width = random() % 3 == 0 ? 4U << random() % 5 : 0, .hot = true, .smallRange = true, .disjointBuffers = true};
  if (random() % 8) hot.localSize = launch.localSize;
  if (random() % 4) hot.globalSize = launch.globalSize;
  if (random() % 4) hot.globalOffset = launch.globalOffset;
  if (random() % 2) hot.values = {{3, kernel.arguments[0]}, {4, kernel.arguments[1]}};
  hot.uniformGroups = true;
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    hot.uniformGroups &= launch.globalSize[dimension] % launch.localSize[dimension] == 0;
  return hot;
}

void run(const jit::Code &code, const RandomKernel &kernel, Memory &memory) {
  struct alignas(abi::maxAlignment) Chunk {
    std::array<std::byte, abi::maxAlignment> bytes;
  };
  struct alignas(abi::maxAlignment) {
    std::array<uint32_t *, 3> buffers;
    std::array<uint32_t, 2> scalars;
  } const arguments{{memory.input.data(), memory.output.data(), memory.counters.data()}, kernel.arguments};

  std::vector<Chunk> scratch(code.scratch.bytesFor(kernel.launch) / sizeof(Chunk) + 1);
  std::memset(scratch.data(), 0xA5, scratch.size() * sizeof(Chunk));
  const abi::Size3 &count = kernel.launch.groupCount;
  const uint64_t groups = abi::volume(count);
  code.entry(&arguments, &kernel.launch, scratch.data(), groups / 2, groups);
  code.entry(&arguments, &kernel.launch, scratch.data(), 0, groups / 2);
}

/// The kernel with its launch as the runtime hands it to code that has swapped a dimension with the first.
RandomKernel turn(RandomKernel kernel, unsigned dimension) {
  abi::Launch &launch = kernel.launch;
  for (abi::Size3 *size : {&launch.globalSize, &launch.globalOffset, &launch.localSize, &launch.groupCount})
    std::swap((*size)[0], (*size)[dimension]);
  return kernel;
}

void check(const RandomKernel &kernel, std::string_view text, uint64_t seed) {
  Memory expected = initialMemory(kernel, seed);
  interpret(kernel, expected);
  const jit::Program program({.modules = {{.contents = std::string(text)}}});
  const auto checkVariant = [&](const char *name, const jit::Variant &variant) {
    SCOPED_TRACE(name);
    Memory memory = initialMemory(kernel, seed);
    jit::Code code = program.compile(program.info().kernels[0], variant);
    run(code, turn(kernel, code.traits.fastestDimension), memory);
    const auto [got, want] = std::ranges::mismatch(memory.output, expected.output);
    EXPECT_TRUE(got == memory.output.end())
        << "output " << got - memory.output.begin() << " is " << *got << ", not " << *want;
    EXPECT_EQ(memory.counters, expected.counters);
    return code;
  };
  checkVariant("reference", {.width = 1});
  const unsigned dimension = checkVariant("generic", {.smallRange = seed % 2 == 0}).traits.fastestDimension;
  jit::Variant hot = hotVariant(turn(kernel, dimension), seed);
  hot.isRival = checkVariant("hot", hot).hasRival;
  if (hot.isRival) checkVariant("rival", hot);
}

TEST(RandomKernels, MatchTheInterpreter) {
  const uint64_t first = setting("WEFT_RANDOM_SEED", 0);
  const testing::TestResult &result = *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (uint64_t seed = first; seed < first + setting("WEFT_RANDOM_KERNELS", 300); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const RandomKernel kernel = generate(seed);
    const std::string text = assemble(kernel);
    const std::string path = "random-" + std::to_string(getpid()) + "-" + std::to_string(seed) + ".spvasm";
    std::ofstream(path) << text;
    alarm(secondsForOneKernel);
    const int failures = result.total_part_count();
    EXPECT_NO_THROW(check(kernel, text, seed));
    if (result.total_part_count() == failures) std::remove(path.c_str());
  }
  alarm(0);
}

} // namespace
} // namespace weft::test
