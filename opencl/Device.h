#pragma once

#include "opencl/Object.h"

#include <algorithm>
#include <array>
#include <vector>

namespace weft::opencl {

/// The root device is all the CPUs that the process may use, and is never released. A sub-device limits the number of
/// threads that work on a command.
struct Device : Object<Device, cl_device_id, CL_INVALID_DEVICE> {
  Device() = default;
  Device(Device &parent, unsigned threads, std::vector<cl_device_partition_property> partition)
      : parent(parent.share()), partition(std::move(partition)), threads(threads) {}

  /// The root device.
  static Device &get();

  /// Throws unless `type` is valid and takes in a CPU.
  static Device &ofType(cl_device_type type);

  /// The size of the largest buffer.
  static cl_ulong largestAllocation();
  static void checkAllocationSize(size_t size);

  unsigned computeUnits() const;

  static constexpr cl_command_queue_properties queueProperties =
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
  static constexpr size_t preferredGroupMultiple = 16;
  static constexpr std::array<size_t, 3> subGroupSizes{8, 16, 32};

  // In texels.
  static constexpr size_t largestImage2d = 32768;
  static constexpr size_t largestImage3d = 2048;
  static constexpr size_t largestImageArray = 2048;
  static size_t largestImageBuffer() { return std::min<size_t>(largestAllocation() / 16, size_t(1) << 28); }

  const Reference<Device> parent{nullptr, nullptr};
  const std::vector<cl_device_partition_property> partition; ///< What made a sub-device.

private:
  const unsigned threads = 0;
};

} // namespace weft::opencl
