#pragma once

#include "CommandLine.h"

namespace spirv_run {

/// Launches a kernel once, then compares, prints and saves its buffers.
Status run(const Command &command);

/// Describes a module and its kernels.
Status inspect(const Command &command);

/// Prints kernels as they stand after a stage of the compiler.
Status emit(const Command &command);

} // namespace spirv_run
