#include "opencl/Kernel.h"
#include "opencl/MemoryObject.h"
#include "opencl/Sampler.h"

namespace weft::opencl {
namespace {

using Kind = abi::Parameter::Kind;

const abi::Parameter &parameterOf(const Kernel &kernel, cl_uint index) {
  require(index < kernel.kernel.info.parameters.size(), CL_INVALID_ARG_INDEX, "the kernel has no such parameter");
  return kernel.kernel.info.parameters[index];
}

template <class Handle> Handle readHandle(size_t size, const void *value) {
  require(size == sizeof(Handle), CL_INVALID_ARG_SIZE, "the size is not that of a handle");
  return value ? *static_cast<const Handle *>(value) : nullptr;
}

void setBuffer(Kernel &kernel, unsigned index, cl_mem handle) {
  if (!handle) return kernel.kernel.arguments.setAddress(index, nullptr);
  const MemoryObject &buffer = MemoryObject::bufferFrom(handle);
  require(buffer.context == kernel.context, CL_INVALID_MEM_OBJECT, "the buffer belongs to another context");
  kernel.kernel.arguments.setMemory(index, buffer.memory);
}

void setImage(Kernel &kernel, unsigned index, cl_mem handle) {
  const MemoryObject &image = MemoryObject::imageFrom(handle);
  require(image.context == kernel.context, CL_INVALID_MEM_OBJECT, "the image belongs to another context");
  require(!(image.flags & (parameterOf(kernel, index).readOnly ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY)),
          CL_INVALID_ARG_VALUE, "the image's flags forbid the parameter's access");
  kernel.kernel.arguments.setImage(index, image.image);
}

void setSampler(Kernel &kernel, unsigned index, cl_sampler handle) {
  const Sampler &sampler = Sampler::from(handle);
  require(sampler.context == kernel.context, CL_INVALID_SAMPLER, "the sampler belongs to another context");
  kernel.kernel.arguments.setSampler(index, sampler.modes);
}

void setArgument(cl_kernel handle, cl_uint index, size_t size, const void *value) {
  Kernel &kernel = Kernel::from(handle);
  const abi::Parameter &parameter = parameterOf(kernel, index);
  require(value || (parameter.kind != Kind::Value && parameter.kind != Kind::Image), CL_INVALID_ARG_VALUE,
          "the value is null");
  switch (parameter.kind) {
  case Kind::Value:
    require(size == parameter.size, CL_INVALID_ARG_SIZE, "the size is not that of the parameter");
    return kernel.kernel.arguments.setValue(index, value);
  case Kind::Global:
  case Kind::Constant: return setBuffer(kernel, index, readHandle<cl_mem>(size, value));
  case Kind::Local:
    require(!value, CL_INVALID_ARG_VALUE, "local memory has no value");
    require(size != 0, CL_INVALID_ARG_SIZE, "local memory needs a size");
    return kernel.kernel.arguments.setLocalBytes(index, size);
  case Kind::Image: return setImage(kernel, index, readHandle<cl_mem>(size, value));
  case Kind::Sampler: return setSampler(kernel, index, readHandle<cl_sampler>(size, value));
  }
}

/// The allocation is looked up here, so a launch costs the same however many there are.
void setPointer(cl_kernel handle, cl_uint index, const void *pointer) {
  Kernel &kernel = Kernel::from(handle);
  const Kind kind = parameterOf(kernel, index).kind;
  require(kind == Kind::Global || kind == Kind::Constant, CL_INVALID_ARG_VALUE, "the parameter is not such a pointer");
  if (const auto allocation = kernel.context->allocations.find(pointer))
    kernel.kernel.arguments.setAddressWithin(index, pointer, allocation->memory);
  else
    kernel.kernel.arguments.setAddress(index, pointer);
}

/// Nothing needs to be kept: all memory is within reach, and the compiler sees whether a kernel loads pointers.
void setExecutionInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void *value) {
  Kernel::from(kernel);
  switch (name) {
  case CL_KERNEL_EXEC_INFO_SVM_PTRS:
  case CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL:
    return require((value || size == 0) && size % sizeof(void *) == 0, CL_INVALID_VALUE, "this is no list of pointers");
  case CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM:
  case CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL:
  case CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL:
  case CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL:
    return require(value && size == sizeof(cl_bool), CL_INVALID_VALUE, "this is not a cl_bool");
  default: throw Refusal(CL_INVALID_VALUE, "there is no such execution information");
  }
}

} // namespace

void addKernelArgumentEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clSetKernelArg, setArgument);
  WEFT_SERVE(table, clSetKernelArgSVMPointer, setPointer);
  WEFT_SERVE(table, clSetKernelExecInfo, setExecutionInfo);
}

} // namespace weft::opencl
