#pragma once

#include "Invocation.h"
#include "devices/OpenCl.h"

namespace spirv_run {

/// Builds an invocation's modules on an OpenCL device. An Error has the driver's log.
opencl::Owned<cl_program> buildProgram(const Invocation &invocation, cl_context context, cl_device_id device);

} // namespace spirv_run
