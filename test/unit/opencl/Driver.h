#pragma once

#include <CL/cl.h>
#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <functional>
#include <sstream>

#define EXPECT_OK(call) EXPECT_EQ(call, CL_SUCCESS)

using Words = std::vector<cl_uint>;
using Sizes = std::array<size_t, 3>;

/// The answer of a `clGet*Info`, which must have the size of a `Value`.
template <class Value> Value query(auto function, auto... subjectAndName) {
  std::array<Value, 1> value{};
  size_t size = 0;
  EXPECT_OK(function(subjectAndName..., sizeof value, &value, &size));
  EXPECT_EQ(size, sizeof value);
  return value[0];
}

std::string queryText(auto function, auto... subjectAndName) {
  size_t size = 0;
  EXPECT_OK(function(subjectAndName..., 0, nullptr, &size));
  std::vector<char> text(size + 1);
  EXPECT_OK(function(subjectAndName..., size, text.data(), nullptr));
  return text.data();
}

/// The status of a `clCreate*` that must fail.
cl_int failureOf(auto function, auto... arguments) {
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(function(arguments..., &status), nullptr);
  return status;
}

/// A context and a profiling queue on Weft. What a test makes through it is released afterwards, oldest first.
class Driver : public testing::Test {
protected:
  Driver() {
    setenv("OCL_ICD_VENDORS", ICD_FOLDER, 1);
    EXPECT_OK(clGetPlatformIDs(1, &platform, nullptr));
    EXPECT_OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr));
    context = makeContext();
    queue = makeQueue(context);
  }

  ~Driver() override {
    for (const auto &release : releases) EXPECT_OK(release());
  }

  template <class Handle> Handle make(cl_int (*release)(Handle), auto create, auto... arguments) {
    cl_int status = CL_INVALID_VALUE;
    Handle handle = create(arguments..., &status);
    EXPECT_OK(status);
    releases.emplace_back([=] { return release(handle); });
    return handle;
  }

  cl_context makeContext() { return make(clReleaseContext, clCreateContext, nullptr, 1, &device, nullptr, nullptr); }

  cl_command_queue makeQueue(cl_context owner) {
    const std::array<cl_queue_properties, 3> properties{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    return make(clReleaseCommandQueue, clCreateCommandQueueWithProperties, owner, device, properties.data());
  }

  cl_mem makeBuffer(std::vector<cl_uint> contents, cl_mem_flags flags = 0) {
    return make(clReleaseMemObject, clCreateBuffer, context, flags | CL_MEM_COPY_HOST_PTR,
                contents.size() * sizeof(cl_uint), contents.data());
  }

  std::vector<cl_uint> read(cl_mem buffer) {
    const auto bytes = query<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE);
    std::vector<cl_uint> contents(bytes / sizeof(cl_uint));
    EXPECT_OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, contents.data(), 0, nullptr, nullptr));
    return contents;
  }

  static std::string module(const char *path = KERNELS) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
  }

  cl_program makeProgram(const std::string &bytes = module()) {
    return make(clReleaseProgram, clCreateProgramWithIL, context, bytes.data(), bytes.size());
  }

  static cl_int build(cl_program program) { return clBuildProgram(program, 0, nullptr, "", nullptr, nullptr); }

  cl_kernel makeKernel(const char *name) {
    cl_program program = makeProgram();
    EXPECT_OK(build(program));
    return make(clReleaseKernel, clCreateKernel, program, name);
  }

  template <class Value> static cl_int set(cl_kernel kernel, cl_uint index, const Value &value) {
    return clSetKernelArg(kernel, index, sizeof(std::array<Value, 1>), static_cast<const void *>(&value));
  }

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;

private:
  std::vector<std::function<cl_int()>> releases;
};
