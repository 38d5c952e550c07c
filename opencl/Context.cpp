#include "opencl/Context.h"

#include "opencl/Answer.h"
#include "opencl/Platform.h"
#include "runtime/Queue.h"

#include <bit>

namespace weft::opencl {
namespace {

using Notify = void (*)(const char *, const void *, size_t, void *);

void checkProperty(cl_context_properties name, cl_context_properties value) {
  if (name == CL_CONTEXT_PLATFORM)
    require(std::bit_cast<cl_platform_id>(value) == Platform::get().handle(), CL_INVALID_PLATFORM,
            "the platform is not Weft");
  else
    require(name == CL_CONTEXT_INTEROP_USER_SYNC && (value == CL_FALSE || value == CL_TRUE), CL_INVALID_PROPERTY,
            "a context property is unknown, or has no such value");
}

/// Errors are reported through return values and events, so `notify` is never called.
cl_context createContext(const cl_context_properties *list, cl_uint count, const cl_device_id *handles, Notify notify,
                         void *userData) {
  auto properties = readProperties(list, CL_INVALID_PROPERTY, checkProperty);
  require(handles && count != 0, CL_INVALID_VALUE, "a context needs a device");
  require(notify || !userData, CL_INVALID_VALUE, "there is user data but no callback");
  std::vector<Reference<Device>> devices;
  for (const cl_device_id *each = handles; each != handles + count; ++each)
    if (std::find(handles, each, *each) == each) devices.push_back(Device::from(*each).share());
  return (new Context(std::move(devices), std::move(properties)))->handle();
}

cl_context createContextFromType(const cl_context_properties *properties, cl_device_type type, Notify notify,
                                 void *userData) {
  cl_device_id device = Device::ofType(type).handle();
  return createContext(properties, 1, &device, notify, userData);
}

void setDestructorCallback(cl_context handle, DestructorCallbacks<cl_context>::Function function, void *userData) {
  Context::from(handle).destructorCallbacks.add(function, userData);
}

void getContextInfo(cl_context handle, cl_context_info query, size_t capacity, void *place, size_t *size) {
  const Context &context = Context::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_CONTEXT_REFERENCE_COUNT: return answer.value<cl_uint>(context.referenceCount());
  case CL_CONTEXT_NUM_DEVICES: return answer.value<cl_uint>(context.devices.size());
  case CL_CONTEXT_DEVICES: return answer.list<cl_device_id>(context.deviceHandles());
  case CL_CONTEXT_PROPERTIES: return answer.list<cl_context_properties>(context.properties);
  default: Answer::unknown(query);
  }
}

} // namespace

Device &Context::device(cl_device_id handle) const {
  const auto found = std::ranges::find(devices, handle, &Device::handle);
  require(found != devices.end(), CL_INVALID_DEVICE, "the device is not one of the context's");
  return **found;
}

std::vector<cl_device_id> Context::deviceHandles() const {
  std::vector<cl_device_id> handles(devices.size());
  std::ranges::transform(devices, handles.begin(), &Device::handle);
  return handles;
}

void Context::addQueue(const std::shared_ptr<runtime::Queue> &queue) {
  const std::lock_guard lock(mutex);
  std::erase_if(queues, [](const auto &each) { return each.expired(); });
  queues.push_back(queue);
}

void Context::awaitQueues() {
  std::unique_lock lock(mutex);
  const auto awaited = queues;
  lock.unlock();
  for (const auto &each : awaited)
    if (const auto queue = each.lock()) queue->wait();
}

void addContextEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateContext, createContext);
  WEFT_SERVE(table, clCreateContextFromType, createContextFromType);
  WEFT_SERVE(table, clRetainContext, Context::retain);
  WEFT_SERVE(table, clReleaseContext, Context::release);
  WEFT_SERVE(table, clGetContextInfo, getContextInfo);
  WEFT_SERVE(table, clSetContextDestructorCallback, setDestructorCallback);
}

} // namespace weft::opencl
