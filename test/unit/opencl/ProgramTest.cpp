#include "Driver.h"

#include "opencl/NewerHeaders.h"

#include <algorithm>

namespace {

using Programs = Driver;

TEST_F(Programs, ADamagedModuleFailsWithALog) {
  const std::string text = "not SPIR-V..";
  EXPECT_EQ(failureOf(clCreateProgramWithIL, context, text.data(), text.size()), CL_INVALID_VALUE);

  cl_program program = makeProgram(module().substr(0, module().size() - 12));
  EXPECT_EQ(build(program), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(query<cl_build_status>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
  EXPECT_NE(queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG), "");
  EXPECT_EQ(failureOf(clCreateKernel, program, "saxpy"), CL_INVALID_PROGRAM_EXECUTABLE);
  EXPECT_OK(build(makeProgram()));
}

TEST_F(Programs, ABuildCallsBackAndIsRepeatedOnlyWithoutKernels) {
  cl_program program = makeProgram();
  EXPECT_EQ(query<cl_build_status>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS), CL_BUILD_NONE);
  std::string names;
  const auto notify = [](cl_program built, void *result) {
    *static_cast<std::string *>(result) = queryText(clGetProgramInfo, built, CL_PROGRAM_KERNEL_NAMES);
  };
  EXPECT_OK(clBuildProgram(program, 1, &device, "-w", notify, &names));
  EXPECT_TRUE(names.starts_with("saxpy;append;")) << names;
  EXPECT_EQ(queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS), "-w");
  EXPECT_EQ(failureOf(clCreateKernel, program, "nothing"), CL_INVALID_KERNEL_NAME);

  cl_kernel kernel = clCreateKernel(program, "saxpy", nullptr);
  EXPECT_EQ(build(program), CL_INVALID_OPERATION);
  EXPECT_OK(clReleaseKernel(kernel));
  EXPECT_OK(build(program));
}

TEST_F(Programs, TheDeviceListsWhatModulesMayUse) {
  const auto list = [&]<class Item>(cl_device_info name, Item) {
    size_t size = 0;
    EXPECT_OK(clGetDeviceInfo(device, name, 0, nullptr, &size));
    std::vector<Item> items(size / sizeof(Item));
    EXPECT_OK(clGetDeviceInfo(device, name, size, static_cast<void *>(items.data()), nullptr));
    return items;
  };
  EXPECT_EQ(std::ranges::count(list(CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR, ""), std::string_view("OpenCL.std")),
            1);
  EXPECT_EQ(std::ranges::count(list(CL_DEVICE_SPIRV_EXTENSIONS_KHR, ""), std::string_view("SPV_KHR_linkonce_odr")), 1);
  constexpr cl_uint kernel = 6, pipes = 17;
  EXPECT_EQ(std::ranges::count(list(CL_DEVICE_SPIRV_CAPABILITIES_KHR, kernel), kernel), 1);
  EXPECT_EQ(std::ranges::count(list(CL_DEVICE_SPIRV_CAPABILITIES_KHR, kernel), pipes), 0);
}

TEST_F(Programs, KernelsDescribeThemselves) {
  cl_kernel kernel = makeKernel("fixed");
  EXPECT_EQ(queryText(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME), "fixed");
  EXPECT_EQ(query<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 1U);
  EXPECT_EQ(query<Sizes>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
            (Sizes{4, 2, 1}));
}

TEST_F(Programs, ArgumentsAreChecked) {
  cl_kernel saxpy = makeKernel("saxpy");
  EXPECT_EQ(set(saxpy, 3, 1.0F), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(set(saxpy, 0, 1.0), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(saxpy, 0, 4, nullptr), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(set(saxpy, 1, 1.0F), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(set(saxpy, 1, queue), CL_INVALID_MEM_OBJECT);
  EXPECT_OK(clSetKernelArg(saxpy, 1, sizeof(cl_mem), nullptr));

  cl_kernel reverse = makeKernel("reverse");
  EXPECT_EQ(clSetKernelArg(reverse, 1, 0, nullptr), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(set(reverse, 1, 1), CL_INVALID_ARG_VALUE);
}

} // namespace
