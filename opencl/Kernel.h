#pragma once

#include "opencl/Program.h"
#include "runtime/Kernel.h"

namespace weft::opencl {

struct Kernel : Object<Kernel, cl_kernel, CL_INVALID_KERNEL> {
  Kernel(Program &program, runtime::Kernel kernel)
      : context(program.context->share()), program(program.share()), kernel(std::move(kernel)) {
    ++program.kernelCount;
    this->kernel.arguments.lookUpPointersIn(context->allocations.extents());
  }
  ~Kernel() { --program->kernelCount; }

  /// Throws unless `device` is one of the context's. Null stands for the only one.
  void checkDevice(cl_device_id device) const {
    if (device || context->devices.size() != 1) context->device(device);
  }

  const Reference<Context> context;
  const Reference<Program> program;
  runtime::Kernel kernel;
};

} // namespace weft::opencl
