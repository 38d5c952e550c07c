#pragma once

// What follows from how a kernel is declared in OpenCL C. A kernel from SPIR-V has no such declaration.

#include "opencl/Answer.h"
#include "runtime/Kernel.h"

namespace weft::opencl {

/// For CL_KERNEL_ATTRIBUTES.
std::string attributesOf(const runtime::Kernel &kernel);

/// For clGetKernelArgInfo.
void answerAboutParameter(const runtime::Kernel &kernel, cl_uint index, cl_kernel_arg_info query, const Answer &answer);

/// Refuses a partial work-group for OpenCL C 1.x, and after -cl-uniform-work-group-size. `range` is otherwise valid.
void checkUniformGroups(const runtime::Kernel &kernel, const runtime::Range &range);

} // namespace weft::opencl
