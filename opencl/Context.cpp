#include "opencl/Context.h"

#include "opencl/Answer.h"
#include "opencl/Device.h"
#include "opencl/Platform.h"

#include <bit>

namespace weft::opencl {
namespace {

using Notify = void (*)(const char *, const void *, size_t, void *);

void checkProperty(cl_context_properties name, cl_context_properties value) {
  if (name == CL_CONTEXT_PLATFORM)
    Platform::from(std::bit_cast<cl_platform_id>(value));
  else
    require(name == CL_CONTEXT_INTEROP_USER_SYNC, CL_INVALID_PROPERTY, "a context property is unknown");
}

/// Errors are reported through return values and events, so `notify` is never called.
cl_context makeContext(const cl_context_properties *properties, Notify notify, void *userData) {
  require(notify || !userData, CL_INVALID_VALUE, "there is user data but no callback");
  return (new Context(readProperties(properties, CL_INVALID_PROPERTY, checkProperty)))->handle();
}

cl_context createContext(const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
                         Notify notify, void *userData) {
  require(devices && count != 0, CL_INVALID_VALUE, "a context needs a device");
  for (cl_device_id device : std::span(devices, count)) Device::from(device);
  return makeContext(properties, notify, userData);
}

cl_context createContextFromType(const cl_context_properties *properties, cl_device_type type, Notify notify,
                                 void *userData) {
  Device::ofType(type);
  return makeContext(properties, notify, userData);
}

void getContextInfo(cl_context handle, cl_context_info query, size_t capacity, void *place, size_t *size) {
  const Context &context = Context::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_CONTEXT_REFERENCE_COUNT: return answer.value<cl_uint>(context.referenceCount());
  case CL_CONTEXT_NUM_DEVICES: return answer.value<cl_uint>(1);
  case CL_CONTEXT_DEVICES: return answer.value<cl_device_id>(Device::get().handle());
  case CL_CONTEXT_PROPERTIES: return answer.list<cl_context_properties>(context.properties);
  default: Answer::unknown(query);
  }
}

} // namespace

void addContextEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateContext, createContext);
  WEFT_SERVE(table, clCreateContextFromType, createContextFromType);
  WEFT_SERVE(table, clRetainContext, Context::retain);
  WEFT_SERVE(table, clReleaseContext, Context::release);
  WEFT_SERVE(table, clGetContextInfo, getContextInfo);
}

} // namespace weft::opencl
