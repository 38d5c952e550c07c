#pragma once

#include "opencl/Object.h"

namespace weft::opencl {

/// All the CPUs that the process may use. There is one, and it is never released.
struct Device : Object<Device, cl_device_id, CL_INVALID_DEVICE> {
  Device() = default;

  static Device &get();

  /// Throws unless `type` is valid and takes in a CPU.
  static Device &ofType(cl_device_type type);

  /// The size of the largest buffer.
  static cl_ulong largestAllocation();

  static constexpr cl_command_queue_properties queueProperties = CL_QUEUE_PROFILING_ENABLE;
  static constexpr size_t preferredGroupMultiple = 16;
};

} // namespace weft::opencl
