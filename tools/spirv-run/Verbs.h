#pragma once

#include "CommandLine.h"

namespace spirv_run {

/// Launches a kernel once, then compares, prints and saves its buffers.
Status run(const Command &command);

/// Does the same with checks, and tells of the faults that they find.
Status check(const Command &command);

/// Times a kernel, once or at each point of a sweep.
Status bench(const Command &command);

/// Launches a kernel on several devices, and compares what they write.
Status compareDevices(const Command &command);

/// Lists the devices.
Status devices(const Command &command);

/// Describes a module and its kernels.
Status inspect(const Command &command);

/// Prints kernels as they stand after a stage of the compiler.
Status emit(const Command &command);

} // namespace spirv_run
