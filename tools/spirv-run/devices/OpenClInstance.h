#pragma once

#include "devices/Device.h"

namespace spirv_run {

/// Runs through the OpenCL loader. Its errors begin with the device's name.
std::unique_ptr<Instance> instantiateOnOpenCl(const Invocation &invocation, const Device &device);

} // namespace spirv_run
