// What DPC++'s modules need beyond SPIR-V's core, tested without DPC++.

#include "Driver.h"

namespace {

class DeviceLibrary : public Driver {
protected:
  DeviceLibrary() { EXPECT_OK(build(program)); }

  cl_int transfer(const char *function, const char *name, size_t size, size_t offset, void *host) {
    using Transfer = cl_int(cl_command_queue, cl_program, const char *, cl_bool, size_t, size_t, void *, cl_uint,
                            const cl_event *, cl_event *);
    return reinterpret_cast<Transfer *>(clGetExtensionFunctionAddressForPlatform(platform, function))(
        queue, program, name, CL_TRUE, size, offset, host, 0, nullptr, nullptr);
  }

  cl_ulong valueOf(const char *name) {
    cl_ulong value = 0;
    EXPECT_OK(transfer("clEnqueueReadGlobalVariableINTEL", name, sizeof value, 0, &value));
    return value;
  }

  cl_int run(size_t items) {
    cl_kernel kernel = make(clReleaseKernel, clCreateKernel, program, "run");
    EXPECT_OK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &items, 0, nullptr, nullptr));
    return clFinish(queue);
  }

  cl_program program = makeProgram(module(DEVICE_LIBRARY));
};

TEST_F(DeviceLibrary, TheHostSharesNamedVariablesWithKernels) {
  EXPECT_EQ(valueOf("xyz"), 2U);
  cl_uint high = 1;
  EXPECT_OK(transfer("clEnqueueWriteGlobalVariableINTEL", "abc", sizeof high, 4, &high));
  EXPECT_OK(run(2));
  EXPECT_EQ(valueOf("abc"), (cl_ulong(1) << 32) + 41);

  using GetPointer = cl_int(cl_device_id, cl_program, const char *, size_t *, cl_ulong **);
  size_t size = 0;
  cl_ulong *pointer = nullptr;
  void *getPointer = clGetExtensionFunctionAddressForPlatform(platform, "clGetDeviceGlobalVariablePointerINTEL");
  ASSERT_EQ(reinterpret_cast<GetPointer *>(getPointer)(device, program, "abc", &size, &pointer), CL_SUCCESS);
  EXPECT_EQ(size, 8U);
  EXPECT_EQ(*pointer, valueOf("abc"));

  EXPECT_EQ(transfer("clEnqueueWriteGlobalVariableINTEL", "abc", sizeof high, 5, &high), CL_INVALID_VALUE);
  EXPECT_EQ(transfer("clEnqueueReadGlobalVariableINTEL", "counter", sizeof high, 0, &high), CL_INVALID_ARG_VALUE);
}

TEST_F(DeviceLibrary, AFailedAssertionEndsItsWorkItemAndFailsTheLaunch) {
  EXPECT_OK(run(2));
  for (const cl_ulong total : {45, 49}) {
    testing::internal::CaptureStderr();
    EXPECT_EQ(run(4), CL_OUT_OF_RESOURCES);
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "i<2:17: i<2: global id: [2,0,0], local id: [40,0,0] Assertion `i<2` failed.\n");
    EXPECT_EQ(valueOf("abc"), total);
  }
}

} // namespace
