#include "runtime/Kernel.h"

#include "opencl/Answer.h"
#include "opencl/Buffer.h"
#include "opencl/Device.h"
#include "opencl/Program.h"
#include "opencl/Queue.h"

namespace weft::opencl {
namespace {

struct Kernel : Object<Kernel, cl_kernel, CL_INVALID_KERNEL> {
  Kernel(Program &program, runtime::Kernel kernel)
      : context(program.context->share()), program(program.share()), kernel(std::move(kernel)) {
    ++program.kernelCount;
  }
  ~Kernel() { --program->kernelCount; }

  const Reference<Context> context;
  const Reference<Program> program;
  runtime::Kernel kernel;
};

cl_kernel createKernel(cl_program handle, const char *name) {
  Program &program = Program::from(handle);
  const std::shared_ptr<runtime::Program> executable = program.executable();
  require(name, CL_INVALID_VALUE, "the kernel's name is null");
  const abi::KernelInfo *info = executable->findKernel(name);
  if (!info) throw Refusal(CL_INVALID_KERNEL_NAME, std::string("the program has no kernel '") + name + "'");
  return (new Kernel(program, {executable, *info}))->handle();
}

cl_kernel cloneKernel(cl_kernel handle) {
  const Kernel &original = Kernel::from(handle);
  return (new Kernel(*original.program, original.kernel))->handle();
}

void setBufferArgument(Kernel &kernel, unsigned index, size_t size, const void *value) {
  require(size == sizeof(cl_mem), CL_INVALID_ARG_SIZE, "a buffer argument has the size of a cl_mem");
  cl_mem handle = value ? *static_cast<const cl_mem *>(value) : nullptr;
  if (!handle) return kernel.kernel.arguments.setAddress(index, nullptr);
  const Buffer &buffer = Buffer::from(handle);
  require(buffer.context == kernel.context, CL_INVALID_MEM_OBJECT, "the buffer belongs to another context");
  kernel.kernel.arguments.setMemory(index, buffer.memory);
}

void setKernelArgument(cl_kernel handle, cl_uint index, size_t size, const void *value) {
  Kernel &kernel = Kernel::from(handle);
  const std::vector<abi::Parameter> &parameters = kernel.kernel.info.parameters;
  require(index < parameters.size(), CL_INVALID_ARG_INDEX, "the kernel has no such parameter");
  using enum abi::Parameter::Kind;
  switch (parameters[index].kind) {
  case Value:
    require(value, CL_INVALID_ARG_VALUE, "the value is null");
    require(size == parameters[index].size, CL_INVALID_ARG_SIZE, "the size is not that of the parameter");
    return kernel.kernel.arguments.setValue(index, value);
  case Global:
  case Constant: return setBufferArgument(kernel, index, size, value);
  case Local:
    require(!value, CL_INVALID_ARG_VALUE, "local memory has no value");
    require(size != 0, CL_INVALID_ARG_SIZE, "local memory needs a size");
    return kernel.kernel.arguments.setLocalBytes(index, size);
  case Image: throw Refusal(CL_INVALID_MEM_OBJECT, "the OpenCL device has no images");
  case Sampler: throw Refusal(CL_INVALID_SAMPLER, "the OpenCL device has no samplers");
  }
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
  case CL_KERNEL_ATTRIBUTES: return answer.text("");
  default: Answer::unknown(query);
  }
}

void getWorkGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info query, size_t capacity,
                      void *place, size_t *size) {
  const runtime::Kernel &kernel = Kernel::from(handle).kernel;
  if (device) Device::from(device);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_KERNEL_WORK_GROUP_SIZE: return answer.value<size_t>(abi::maxGroupSize);
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    return answer.value<abi::Size3>(kernel.info.requiredLocalSize.value_or(abi::Size3()));
  case CL_KERNEL_LOCAL_MEM_SIZE:
    return answer.value<cl_ulong>(kernel.info.localVariableBytes + kernel.arguments.localArgumentBytes());
  case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return answer.value<size_t>(Device::preferredGroupMultiple);
  case CL_KERNEL_PRIVATE_MEM_SIZE: return answer.value<cl_ulong>(0);
  default: Answer::unknown(query);
  }
}

/// Without a global size there is nothing to run.
runtime::Range readRange(cl_uint dimensions, const size_t *offset, const size_t *global, const size_t *local) {
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION, "a range has one to three dimensions");
  runtime::Range range{.dimensions = dimensions};
  if (local) range.localSize = {1, 1, 1};
  for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
    range.globalSize[dimension] = global ? global[dimension] : 0;
    if (offset) range.globalOffset[dimension] = offset[dimension];
    if (local) (*range.localSize)[dimension] = local[dimension];
  }
  return range;
}

void enqueueKernel(cl_command_queue queueHandle, cl_kernel kernelHandle, cl_uint dimensions, const size_t *offset,
                   const size_t *global, const size_t *local, cl_uint waitCount, const cl_event *waitList,
                   cl_event *event) {
  Queue &queue = Queue::from(queueHandle);
  const Kernel &kernel = Kernel::from(kernelHandle);
  requireSameContext(queue, kernel);
  require(!kernel.kernel.arguments.firstUnset(), CL_INVALID_KERNEL_ARGS, "an argument is not set");
  const runtime::Range range = readRange(dimensions, offset, global, local);
  kernel.kernel.checkLaunch(range);
  const Submission submission(queue, waitCount, waitList, event);
  submission.conclude(CL_COMMAND_NDRANGE_KERNEL, queue.commands->launch(kernel.kernel, range, submission.order()));
}

} // namespace

void addKernelEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateKernel, createKernel);
  WEFT_SERVE(table, clCloneKernel, cloneKernel);
  WEFT_SERVE(table, clRetainKernel, Kernel::retain);
  WEFT_SERVE(table, clReleaseKernel, Kernel::release);
  WEFT_SERVE(table, clSetKernelArg, setKernelArgument);
  WEFT_SERVE(table, clGetKernelInfo, getKernelInfo);
  WEFT_SERVE(table, clGetKernelWorkGroupInfo, getWorkGroupInfo);
  WEFT_SERVE(table, clEnqueueNDRangeKernel, enqueueKernel);
}

} // namespace weft::opencl
