// The driver under many threads and over a long life.

#include "test/unit/opencl/Driver.h"

#include <malloc.h>
#include <print>
#include <thread>
#include <utility>

namespace {

class Load : public Driver {
protected:
  /// Builds a program that no other is like, runs it on `on`, and releases all that this took. Many threads may.
  void buildAndRun(cl_command_queue on, cl_uint number, size_t items) const {
    const std::string source =
        "kernel void add(global uint *x) { x[get_global_id(0)] += " + std::to_string(number) + "; }";
    const char *text = source.c_str();
    Words words(items, 1);
    const size_t bytes = items * sizeof(cl_uint);

    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    ASSERT_EQ(build(program), CL_SUCCESS);
    cl_kernel kernel = clCreateKernel(program, "add", nullptr);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, words.data(), nullptr);
    EXPECT_OK(set(kernel, 0, buffer));
    constexpr cl_uint launches = 20;
    for (cl_uint launch = 0; launch < launches; ++launch)
      EXPECT_OK(clEnqueueNDRangeKernel(on, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
    cl_event read = nullptr;
    EXPECT_OK(clEnqueueReadBuffer(on, buffer, CL_FALSE, 0, bytes, words.data(), 0, nullptr, &read));

    // The commands may still be pending.
    EXPECT_OK(clReleaseProgram(program));
    EXPECT_OK(clReleaseKernel(kernel));
    EXPECT_OK(clReleaseMemObject(buffer));
    EXPECT_OK(clWaitForEvents(1, &read));
    EXPECT_OK(clReleaseEvent(read));
    EXPECT_EQ(words, Words(items, 1 + launches * number));
  }
};

/// What the process holds.
struct Holdings {
  Holdings() {
    const struct mallinfo2 heap = mallinfo2();
    heapBytes = static_cast<int64_t>(heap.uordblks + heap.hblkhd);
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line); ++mappings) {
      std::istringstream words(line);
      uint64_t start = 0, end = 0;
      std::string permissions;
      (words >> std::hex >> start).ignore() >> end >> permissions;
      if (permissions[2] == 'x') codeBytes += static_cast<int64_t>(end - start);
    }
  }

  int64_t heapBytes = 0, codeBytes = 0, mappings = 0;
};

/// The first steps fill caches and start threads. A thread that starts later still takes a few mappings and some heap,
/// so that much is allowed, however many steps there are.
void expectFlat(unsigned first, unsigned count, auto step) {
  for (unsigned index = 0; index < first; ++index) step(index);
  const Holdings before;
  for (unsigned index = first; index < first + count; ++index) step(index);
  const Holdings after;
  std::println("after {} more: {:+} bytes of heap, {:+} of code, {:+} mappings", count,
               after.heapBytes - before.heapBytes, after.codeBytes - before.codeBytes,
               after.mappings - before.mappings);
  EXPECT_LT(after.heapBytes - before.heapBytes, 64 << 10);
  EXPECT_LT(after.codeBytes - before.codeBytes, 64 << 10);
  EXPECT_LT(after.mappings - before.mappings, 16);
}

TEST_F(Load, EightThreadsBuildEnqueueAndReleaseOnSharedAndSeparateQueues) {
  std::array<std::jthread, 8> threads;
  for (cl_uint thread = 0; thread < threads.size(); ++thread)
    threads[thread] = std::jthread([this, thread] {
      for (cl_uint round = 0; round < 6; ++round) {
        cl_command_queue own = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
        buildAndRun(round % 2 == 0 ? queue : own, 100 * thread + round, round < 2 ? 1 << 18 : 64);
        EXPECT_OK(clReleaseCommandQueue(own));
      }
    });
}

TEST_F(Load, AMillionLaunchesLeaveMemoryAndMappingsFlat) {
  cl_kernel append = makeKernel("append");
  const size_t items = 64;
  set(append, 0, makeBuffer(Words(items)));
  cl_event gate = nullptr;

  // Of each thousand, half run within their call, and half pile up behind an event.
  expectFlat(10'000, 1'000'000, [&](unsigned index) {
    if (index % 1000 == 500) gate = clCreateUserEvent(context, nullptr);
    set(append, 1, index);
    cl_event done = nullptr;
    ASSERT_EQ(
        clEnqueueNDRangeKernel(queue, append, 1, nullptr, &items, nullptr, gate ? 1 : 0, gate ? &gate : nullptr, &done),
        CL_SUCCESS);
    clReleaseEvent(done);
    if (index % 1000 != 999) return;
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(std::exchange(gate, nullptr));
    EXPECT_OK(clFinish(queue));
  });
}

/// WEFT_LOAD_PROGRAMS=10000 takes a few minutes.
TEST_F(Load, ProgramsLeaveMemoryAndMappingsFlat) {
  const char *count = std::getenv("WEFT_LOAD_PROGRAMS");
  expectFlat(20, count ? std::stoul(count) : 200, [&](unsigned index) { buildAndRun(queue, index, 64); });
}

} // namespace
