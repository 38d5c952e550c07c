// What hot code assumes of the members of structs and the bounds of grid-stride loops. Each test first launches so that
// all assumptions hold, and then breaks them in turn.

#include "Driver.h"

namespace {

constexpr const char *source = R"(
typedef struct { global uint *out; global const uint *in; int rounds; } Captures;
typedef struct { ulong addresses[2]; int rounds; } Numbers;

kernel void accumulate(Captures c) { for (int round = 0; round < c.rounds; round++) *c.out += *c.in; }
kernel void intoBuffer(Captures c, global uint *out) { for (int round = 0; round < c.rounds; round++) *out += *c.in; }
kernel void indirectly(Captures c) {
  for (int round = 0; round < c.rounds; round++) *c.out += **(global uint *global *)c.in;
}
kernel void asNumbers(Numbers c) {
  for (int round = 0; round < c.rounds; round++) *(global uint *)c.addresses[0] += *(global uint *)c.addresses[1];
}
kernel void byIndex(Numbers c) {
  const size_t zero = get_global_id(0);
  for (int round = 0; round < c.rounds; round++)
    *(global uint *)c.addresses[zero] += *(global uint *)c.addresses[zero + 1];
}
kernel void beforeEnd(Captures c) { for (int round = 0; round < c.rounds; round++) c.out[-1] += *c.in; }

kernel void narrow(Captures c) { for (int i = get_global_id(0); i < c.rounds; i += get_global_size(0)) c.out[i]++; }
kernel void wide(Captures c) {
  for (size_t i = get_global_id(0); i < (size_t)c.rounds; i += get_global_size(0)) c.out[i]++;
}
kernel void wrapping(Captures c) {
  for (uint i = get_global_id(0) - 2 * get_global_size(0); (i += get_global_size(0)) != 1 << 20;) {
    if (i < (uint)c.rounds) c.out[i]++;
    if ((int)i >= c.rounds) break;
  }
})";

class Captures : public Driver {
protected:
  Captures() { EXPECT_OK(clBuildProgram(program, 0, nullptr, "-cl-std=CL3.0", nullptr, nullptr)); }

  cl_kernel kernelNamed(const char *name) { return make(clReleaseKernel, clCreateKernel, program, name); }

  cl_uint *allocate(size_t count) {
    auto *words = static_cast<cl_uint *>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 4 * count, 0));
    allocations.emplace_back(words, [this](void *start) { clSVMFree(context, start); });
    return words;
  }

  void run(cl_kernel kernel, cl_uint *out, const void *in, cl_int rounds, size_t items = 1) {
    const struct {
      const void *out, *in;
      cl_int rounds;
    } captures{out, in, rounds};
    EXPECT_OK(set(kernel, 0, captures));
    EXPECT_OK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
    EXPECT_OK(clFinish(queue));
  }

  /// What `out` holds after a launch, if both words were 1 before.
  cl_uint sum(cl_kernel kernel, cl_uint *out, cl_uint *in, cl_int rounds = 10) {
    *out = *in = 1;
    run(kernel, out, in, rounds);
    return *out;
  }

private:
  const char *text = source;
  cl_program program = make(clReleaseProgram, clCreateProgramWithSource, context, 1, &text, nullptr);
  std::vector<std::shared_ptr<void>> allocations;
};

TEST_F(Captures, PointersMayComeToOverlapAndIntegersToChange) {
  cl_uint *first = allocate(2), *second = allocate(1), system = 0;
  for (const char *name : {"accumulate", "asNumbers", "byIndex"}) {
    SCOPED_TRACE(name);
    cl_kernel kernel = kernelNamed(name);
    EXPECT_EQ(sum(kernel, first, second), 11U);
    EXPECT_EQ(sum(kernel, first, second, 7), 8U);
    EXPECT_EQ(sum(kernel, first + 1, first + 1), 1024U);
    EXPECT_EQ(sum(kernel, &system, &system), 1024U);
    EXPECT_EQ(sum(kernel, second, first), 11U);
  }
}

TEST_F(Captures, APointerMayOverlapABuffer) {
  cl_uint *shared = allocate(1), *other = allocate(1);
  cl_kernel kernel = kernelNamed("intoBuffer");
  EXPECT_OK(set(kernel, 1, make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 4, shared)));
  EXPECT_EQ(sum(kernel, shared, other), 11U);
  EXPECT_EQ(sum(kernel, shared, shared), 1024U);
}

TEST_F(Captures, APointerMayLeadToAnother) {
  cl_uint *word = allocate(1), *table = allocate(2);
  *word = 1;
  *reinterpret_cast<cl_uint **>(table) = word;
  run(kernelNamed("indirectly"), word, table, 10);
  EXPECT_EQ(*word, 1024U);
}

TEST_F(Captures, APointerMayBeAtTheEndOfItsAllocation) {
  cl_kernel kernel = kernelNamed("beforeEnd");
  for (const size_t count : {32, 1024, 1 << 19}) {
    cl_uint *end = allocate(count) + count;
    allocate(count);
    end[-1] = 1;
    run(kernel, end, end - 1, 10);
    EXPECT_EQ(end[-1], 1024U);
  }
}

TEST_F(Captures, AGridStrideLoopMayComeToTakeMoreTurns) {
  constexpr size_t length = 200;
  cl_uint *counts = allocate(length);
  for (const char *name : {"narrow", "wide", "wrapping"}) {
    cl_kernel kernel = kernelNamed(name);
    for (const auto &[n, items] : {std::pair(60, 64), {90, 96}, {96, 96}, {97, 96}, {190, 32}, {0, 32}, {5, 64}}) {
      SCOPED_TRACE(name + (" to " + std::to_string(n)));
      std::fill_n(counts, length, 0);
      run(kernel, counts, nullptr, n, items);
      Words expected(n, 1);
      expected.resize(length);
      EXPECT_EQ(Words(counts, counts + length), expected);
    }
  }
}

} // namespace
