// How kernel objects are made, and what they say of themselves.

#include "opencl/Kernel.h"

#include "opencl/Answer.h"
#include "opencl/Declaration.h"
#include "runtime/Arithmetic.h"

namespace weft::opencl {
namespace {

cl_kernel createKernel(cl_program handle, const char *name) {
  Program &program = Program::from(handle);
  const std::shared_ptr<runtime::Program> executable = program.executable();
  require(name, CL_INVALID_VALUE, "the kernel's name is null");
  const abi::KernelInfo *info = executable->findKernel(name);
  if (!info) throw Refusal(CL_INVALID_KERNEL_NAME, std::string("the program has no kernel '") + name + "'");
  return (new Kernel(program, {executable, *info}))->handle();
}

void createAllKernels(cl_program handle, cl_uint capacity, cl_kernel *kernels, cl_uint *count) {
  Program &program = Program::from(handle);
  const std::shared_ptr<runtime::Program> executable = program.executable();
  const std::vector<abi::KernelInfo> &all = executable->info().kernels;
  require(!kernels || capacity >= all.size(), CL_INVALID_VALUE, "there is no room for all the kernels");
  for (size_t index = 0; kernels && index < all.size(); ++index)
    kernels[index] = (new Kernel(program, {executable, all[index]}))->handle();
  if (count) *count = all.size();
}

cl_kernel cloneKernel(cl_kernel handle) {
  const Kernel &original = Kernel::from(handle);
  auto *clone = new Kernel(*original.program, original.kernel);
  clone->kernel.arguments.endDelays();
  return clone->handle();
}

void getKernelInfo(cl_kernel handle, cl_kernel_info query, size_t capacity, void *place, size_t *size) {
  const Kernel &kernel = Kernel::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_KERNEL_FUNCTION_NAME: return answer.text(kernel.kernel.info.name);
  case CL_KERNEL_NUM_ARGS: return answer.value<cl_uint>(kernel.kernel.info.parameters.size());
  case CL_KERNEL_REFERENCE_COUNT: return answer.value<cl_uint>(kernel.referenceCount());
  case CL_KERNEL_CONTEXT: return answer.value<cl_context>(kernel.context->handle());
  case CL_KERNEL_PROGRAM: return answer.value<cl_program>(kernel.program->handle());
  case CL_KERNEL_ATTRIBUTES: return answer.text(attributesOf(kernel.kernel));
  default: Answer::unknown(query);
  }
}

void getArgumentInfo(cl_kernel handle, cl_uint index, cl_kernel_arg_info query, size_t capacity, void *place,
                     size_t *size) {
  answerAboutParameter(Kernel::from(handle).kernel, index, query, {capacity, place, size});
}

void getWorkGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info query, size_t capacity,
                      void *place, size_t *size) {
  const runtime::Kernel &kernel = Kernel::from(handle).kernel;
  Kernel::from(handle).checkDevice(device);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_KERNEL_WORK_GROUP_SIZE: return answer.value<size_t>(abi::maxGroupSize);
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    return answer.value<abi::Size3>(kernel.info.requiredLocalSize.value_or(abi::Size3()));
  case CL_KERNEL_LOCAL_MEM_SIZE:
    return answer.value<cl_ulong>(kernel.info.localVariableBytes + kernel.arguments.localArgumentBytes());
  case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return answer.value<size_t>(Device::preferredGroupMultiple);
  case CL_KERNEL_PRIVATE_MEM_SIZE:
    return answer.value<cl_ulong>(kernel.program->translation().privateBytes(kernel.info));
  case CL_KERNEL_SPILL_MEM_SIZE_INTEL: return answer.value<cl_ulong>(0);
  default: Answer::unknown(query);
  }
}

size_t itemsInGroup(size_t inputSize, const void *input) {
  const size_t dimensions = inputSize / sizeof(size_t);
  require(input && inputSize % sizeof(size_t) == 0 && dimensions >= 1 && dimensions <= 3, CL_INVALID_VALUE,
          "the input is not a local size");
  abi::Size3 size{1, 1, 1};
  std::copy_n(static_cast<const size_t *>(input), dimensions, size.begin());
  return runtime::volume(size);
}

/// All zeros if no local size gives that many sub-groups.
abi::Size3 localSizeFor(size_t subGroups, size_t subGroupSize, const abi::KernelInfo &info) {
  if (subGroups == 0 || subGroups > abi::maxGroupSize / subGroupSize) return {};
  const abi::Size3 size = info.requiredLocalSize.value_or(abi::Size3{subGroups * subGroupSize, 1, 1});
  return runtime::divideRoundingUp(runtime::volume(size), subGroupSize) == subGroups ? size : abi::Size3();
}

void getSubGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_sub_group_info query, size_t inputSize,
                     const void *input, size_t capacity, void *place, size_t *size) {
  const abi::KernelInfo &info = Kernel::from(handle).kernel.info;
  Kernel::from(handle).checkDevice(device);
  const size_t subGroupSize = info.requiredSubGroupSize ? info.requiredSubGroupSize : jit::hostInfo().subGroupSize;
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
    itemsInGroup(inputSize, input);
    return answer.value<size_t>(subGroupSize);
  case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
    return answer.value<size_t>(runtime::divideRoundingUp(itemsInGroup(inputSize, input), subGroupSize));
  case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
    require(input && inputSize == sizeof(size_t), CL_INVALID_VALUE, "the input is not a number of sub-groups");
    const abi::Size3 localSize = localSizeFor(*static_cast<const size_t *>(input), subGroupSize, info);
    // The room for the answer tells how many dimensions are wanted.
    const size_t dimensions = place ? std::clamp<size_t>(capacity / sizeof(size_t), 1, 3) : 3;
    return answer.bytes(std::as_bytes(std::span(localSize).first(dimensions)));
  }
  case CL_KERNEL_MAX_NUM_SUB_GROUPS: return answer.value<size_t>(abi::maxGroupSize / subGroupSize);
  case CL_KERNEL_COMPILE_NUM_SUB_GROUPS: return answer.value<size_t>(0);
  case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL: return answer.value<size_t>(info.requiredSubGroupSize);
  default: Answer::unknown(query);
  }
}

} // namespace

void addKernelEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateKernel, createKernel);
  WEFT_SERVE(table, clCreateKernelsInProgram, createAllKernels);
  WEFT_SERVE(table, clCloneKernel, cloneKernel);
  WEFT_SERVE(table, clRetainKernel, Kernel::retain);
  WEFT_SERVE(table, clReleaseKernel, Kernel::release);
  WEFT_SERVE(table, clGetKernelInfo, getKernelInfo);
  WEFT_SERVE(table, clGetKernelArgInfo, getArgumentInfo);
  WEFT_SERVE(table, clGetKernelWorkGroupInfo, getWorkGroupInfo);
  WEFT_SERVE(table, clGetKernelSubGroupInfo, getSubGroupInfo);
  table.clGetKernelSubGroupInfoKHR = table.clGetKernelSubGroupInfo;
}

} // namespace weft::opencl
