#pragma once

#include "opencl/Context.h"
#include "runtime/Memory.h"

namespace weft::opencl {

struct Buffer : Object<Buffer, cl_mem, CL_INVALID_MEM_OBJECT> {
  Buffer(Context &context, cl_mem_flags flags, runtime::Memory memory)
      : context(context.share()), flags(flags), memory(std::move(memory)) {}

  const Reference<Context> context;
  const cl_mem_flags flags;
  const runtime::Memory memory; ///< Commands share it, so it outlives a buffer that is released while they are pending.
};

} // namespace weft::opencl
