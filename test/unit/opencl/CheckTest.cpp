// WEFT_CHECK in a program that knows nothing of it. Each test is a new process, since settings are read once.

#include "Session.h"

#include <CL/cl_ext.h>

namespace {

constexpr const char *source = R"(
typedef struct { global int *data; } Captures;
kernel void fill(global int *out) { out[get_global_id(0)] = 7; }
kernel void captured(Captures captures) { captures.data[get_global_id(0)] = 7; }
kernel void shift(global int *out, global const int *in) { out[get_global_id(0)] = in[get_global_id(0) + 1]; }
)";

struct Checked : Session {
  cl_kernel kernel(const char *name) {
    const char *text = source;
    cl_program program = make(clReleaseProgram, clCreateProgramWithSource, context, 1, &text, nullptr);
    EXPECT_OK(clBuildProgram(program, 0, nullptr, "-cl-std=CL3.0", nullptr, nullptr));
    return make(clReleaseKernel, clCreateKernel, program, name);
  }

  void launch(cl_kernel subject, size_t items) {
    EXPECT_OK(clEnqueueNDRangeKernel(queue, subject, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
    EXPECT_OK(clFinish(queue));
  }

  template <class Function> Function extension(const char *name) const {
    return reinterpret_cast<Function>(clGetExtensionFunctionAddressForPlatform(platform, name));
  }

  int *allocate(size_t count) {
    const auto function = extension<clSharedMemAllocINTEL_fn>("clSharedMemAllocINTEL");
    return static_cast<int *>(function(context, device, nullptr, count * sizeof(int), 0, nullptr));
  }
};

/// `body` must pass, and write `findings` to standard error.
void expectFindings(void (*body)(Checked &), const char *findings) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [&] {
    setenv("WEFT_CHECK", "1", 1);
    Checked session;
    body(session);
  };
  EXPECT_EXIT((run(), std::exit(testing::Test::HasFailure())), testing::ExitedWithCode(0), findings);
}

TEST(Check, SaysNothingOfARightProgram) {
  expectFindings([](Checked &session) { EXPECT_OK(session.compute()); }, "^$");
}

TEST(Check, SparesWhatLiesBeyondASubBufferAndReportsOnce) {
  expectFindings(
      [](Checked &session) {
        cl_mem whole = session.makeBuffer(Words(4, 1));
        const cl_buffer_region region{0, 2 * sizeof(cl_uint)};
        cl_kernel fill = session.kernel("fill");
        Checked::set(
            fill, 0,
            session.make(clReleaseMemObject, clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
        for (int round = 0; round < 3; ++round) session.launch(fill, 4);
        EXPECT_EQ(session.read(whole), Words({7, 7, 1, 1}));
      },
      "^weft: <source>:3:[0-9]+: out of bounds: write of 4 bytes at offset 8 of argument 'out' [^\n]*\n"
      "  . kernel void fill[^\n]*\n"
      "  by work-item 2 [^\n]* the first of 2 times\n$");
}

TEST(Check, SeesOneBufferUnderTwoNames) {
  expectFindings(
      [](Checked &session) {
        cl_kernel shift = session.kernel("shift");
        cl_mem buffer = session.makeBuffer(Words(5));
        for (const cl_uint index : {0, 1}) Checked::set(shift, index, buffer);
        session.launch(shift, 4);
      },
      "data race: write of 4 bytes at offset 4 of argument 'out'");
}

TEST(Check, KnowsTheAllocationAroundAnArgument) {
  expectFindings(
      [](Checked &session) {
        cl_kernel fill = session.kernel("fill");
        EXPECT_OK(clSetKernelArgSVMPointer(fill, 0, session.allocate(8) + 5));
        session.launch(fill, 4);
      },
      "out of bounds: write of 4 bytes at offset 32 of argument 'out' .32 bytes");
}

TEST(Check, FollowsAPointerInAStructUntilItIsFreed) {
  expectFindings(
      [](Checked &session) {
        int *data = session.allocate(3);
        cl_kernel captured = session.kernel("captured");
        Checked::set(captured, 0, data);
        session.launch(captured, 4);
        EXPECT_EQ(data[2], 7);
        EXPECT_OK(session.extension<clMemFreeINTEL_fn>("clMemFreeINTEL")(session.context, data));
        session.allocate(3);
        session.launch(captured, 1);
      },
      "out of bounds: write of 4 bytes at offset 12 of an allocation of 12 bytes\n.*"
      "invalid address: write of 4 bytes at offset 0 of an allocation of 12 bytes, which has been freed");
}

TEST(Check, LetsAKernelUseTheHostsOwnMemory) {
  expectFindings(
      [](Checked &session) {
        Words data(4);
        cl_kernel captured = session.kernel("captured");
        Checked::set(captured, 0, data.data());
        session.launch(captured, 4);
        EXPECT_EQ(data, Words(4, 7));
      },
      "^$");
}

} // namespace
