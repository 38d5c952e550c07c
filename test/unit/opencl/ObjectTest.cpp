#include "Driver.h"

namespace {

using Objects = Driver;

TEST_F(Objects, ThePlatformHasOneCpu) {
  EXPECT_EQ(queryText(clGetPlatformInfo, platform, CL_PLATFORM_NAME), "Weft");
  EXPECT_TRUE(queryText(clGetDeviceInfo, device, CL_DEVICE_VERSION).starts_with("OpenCL 3.0 "));
  EXPECT_TRUE(queryText(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION).starts_with("SPIR-V_1.0 "));
  EXPECT_EQ(query<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM), platform);
  EXPECT_GE(query<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS), 1U);

  cl_uint count = 7;
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(clGetDeviceIDs(platform, 1 << 20, 0, nullptr, &count), CL_INVALID_DEVICE_TYPE);
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, &device, nullptr), CL_INVALID_VALUE);
  EXPECT_OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count));
  EXPECT_EQ(count, 1U);
}

TEST_F(Objects, TheDeviceAsksForScalarKernels) {
  for (const cl_device_info name : {CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
                                    CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE})
    EXPECT_EQ(query<cl_uint>(clGetDeviceInfo, device, name), 1U) << std::hex << name;
}

TEST_F(Objects, EveryCoreDeviceQueryIsAnswered) {
  for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED; ++name) {
    size_t size = 0;
    EXPECT_EQ(clGetDeviceInfo(device, name, 0, nullptr, &size), CL_SUCCESS) << std::hex << name;
  }
  char tooSmall = 0;
  EXPECT_EQ(clGetDeviceInfo(device, CL_DEVICE_NAME, 1, &tooSmall, nullptr), CL_INVALID_VALUE);
}

TEST_F(Objects, ContextsCheckAndKeepTheirProperties) {
  using Properties = std::array<cl_context_properties, 3>;
  const Properties good{CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
  cl_context made =
      make(clReleaseContext, clCreateContextFromType, good.data(), CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr);
  EXPECT_EQ(query<Properties>(clGetContextInfo, made, CL_CONTEXT_PROPERTIES), good);

  const Properties unknown{0x7777, 1, 0};
  EXPECT_EQ(failureOf(clCreateContext, unknown.data(), 1, &device, nullptr, nullptr), CL_INVALID_PROPERTY);
  EXPECT_EQ(failureOf(clCreateContext, nullptr, 1, &device, nullptr, this), CL_INVALID_VALUE);
}

TEST_F(Objects, ReferencesAreCounted) {
  cl_mem buffer = makeBuffer({1});
  EXPECT_OK(clRetainMemObject(buffer));
  EXPECT_EQ(query<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_REFERENCE_COUNT), 2U);
  EXPECT_OK(clReleaseMemObject(buffer));
  EXPECT_EQ(query<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_REFERENCE_COUNT), 1U);
}

TEST_F(Objects, AContextLivesAsLongAsWhatIsInIt) {
  cl_context released = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue survivor = makeQueue(released);
  EXPECT_OK(clReleaseContext(released));
  EXPECT_EQ(query<cl_context>(clGetCommandQueueInfo, survivor, CL_QUEUE_CONTEXT), released);
  EXPECT_EQ(query<cl_device_id>(clGetContextInfo, released, CL_CONTEXT_DEVICES), device);
}

TEST_F(Objects, AHandleOfAnotherKindIsRefused) {
  EXPECT_EQ(clRetainMemObject(reinterpret_cast<cl_mem>(queue)), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clFinish(reinterpret_cast<cl_command_queue>(context)), CL_INVALID_COMMAND_QUEUE);
}

TEST_F(Objects, BuffersCheckTheirFlags) {
  int host = 0;
  EXPECT_EQ(failureOf(clCreateBuffer, context, 0, 0, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(failureOf(clCreateBuffer, context, 0, SIZE_MAX, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(failureOf(clCreateBuffer, context, 0, 4, &host), CL_INVALID_HOST_PTR);
  EXPECT_EQ(failureOf(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 4, nullptr), CL_INVALID_HOST_PTR);
  EXPECT_EQ(failureOf(clCreateBuffer, context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(failureOf(clCreateBuffer, context, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 4, &host), CL_INVALID_VALUE);
}

TEST_F(Objects, PipesAndDeviceQueuesAreAbsent) {
  EXPECT_EQ(failureOf(clCreatePipe, context, 0, 4, 4, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(clSetDefaultDeviceCommandQueue(context, device, queue), CL_INVALID_OPERATION);
  EXPECT_EQ(clGetPipeInfo(makeBuffer({0}), CL_PIPE_PACKET_SIZE, 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);

  const std::array<cl_queue_properties, 3> onDevice{CL_QUEUE_PROPERTIES,
                                                    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE, 0};
  EXPECT_EQ(failureOf(clCreateCommandQueueWithProperties, context, device, onDevice.data()),
            CL_INVALID_QUEUE_PROPERTIES);
}

} // namespace
