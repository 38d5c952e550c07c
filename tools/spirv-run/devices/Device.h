#pragma once

#include "devices/Instance.h"
#include "devices/OpenCl.h"

namespace spirv_run {

/// Something that runs kernels.
struct Device {
  std::string name; ///< One word, for `--device`.
  std::string description;
  std::string driver;
  unsigned threads = 0; ///< Or compute units.
  bool isCpu = true;
  bool takesSpirv = true;
  cl_device_id id = nullptr; ///< Null for the two that go through Weft's C++ API.

  /// Those that the command lets it use.
  unsigned threadsFor(const Command &command) const {
    return command.threads ? std::min(command.threads, threads) : threads;
  }
};

/// What Weft's own device is called when it is reached through the OpenCL loader.
inline constexpr std::string_view weftThroughOpenCl = "weft-opencl";

/// `weft`, `scalar`, and then all that the OpenCL loader finds.
std::vector<Device> allDevices();

/// By its name, or by a part of its description or driver that no other has. Only Weft's two load no other driver.
Device findDevice(const std::string &name);

/// That of `--device`.
Device findDevice(const Command &command);

std::unique_ptr<Instance> instantiate(const Device &device, const Invocation &invocation);

} // namespace spirv_run
