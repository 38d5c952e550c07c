#pragma once

#include "opencl/Allocations.h"
#include "opencl/DestructorCallbacks.h"
#include "opencl/Device.h"

#include <vector>

namespace weft::runtime {
class Queue;
} // namespace weft::runtime

namespace weft::opencl {

struct Context : Object<Context, cl_context, CL_INVALID_CONTEXT> {
  Context(std::vector<Reference<Device>> devices, std::vector<cl_context_properties> properties)
      : devices(std::move(devices)), properties(std::move(properties)) {}
  ~Context() { destructorCallbacks.call(handle()); }

  /// Throws unless the device is one of the context's.
  Device &device(cl_device_id handle) const;
  std::vector<cl_device_id> deviceHandles() const;

  void addQueue(const std::shared_ptr<runtime::Queue> &queue);

  /// Waits for the commands submitted so far, also to queues that have been released.
  void awaitQueues();

  const std::vector<Reference<Device>> devices;
  const std::vector<cl_context_properties> properties;
  Allocations allocations;
  DestructorCallbacks<cl_context> destructorCallbacks;

private:
  runtime::Mutex mutex;
  std::vector<std::weak_ptr<runtime::Queue>> queues;
};

/// Throws unless two objects belong to one context.
void requireSameContext(const auto &first, const auto &second) {
  require(first.context == second.context, CL_INVALID_CONTEXT, "two of the objects belong to different contexts");
}

} // namespace weft::opencl
