#pragma once

#include "Driver.h"

/// The driver, for a test that must choose when it is loaded.
struct Session : Driver {
  void TestBody() override {}

  /// Builds and launches a kernel on all threads. A wrong result is CL_INVALID_VALUE.
  cl_int compute() {
    cl_program program = makeProgram();
    if (const cl_int status = build(program)) return status;
    return computeWith(make(clReleaseKernel, clCreateKernel, program, "append"));
  }

  cl_int computeWith(cl_kernel append) {
    const size_t items = 1 << 16;
    cl_mem digits = makeBuffer(Words(items, 4));
    set(append, 0, digits);
    set(append, 1, 2);
    if (const cl_int status = clEnqueueNDRangeKernel(queue, append, 1, nullptr, &items, nullptr, 0, nullptr, nullptr))
      return status;
    if (const cl_int status = clFinish(queue)) return status;
    return read(digits) == Words(items, 42) ? CL_SUCCESS : CL_INVALID_VALUE;
  }

  using Driver::build, Driver::context, Driver::device, Driver::make, Driver::makeBuffer, Driver::makeKernel,
      Driver::queue, Driver::read, Driver::set;
};

/// `body` must pass, and print nothing.
inline void inNewProcess(void (*body)()) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT((body(), std::exit(testing::Test::HasFailure())), testing::ExitedWithCode(0), "^$");
}
