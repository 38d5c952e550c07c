#pragma once

#include "Bindings.h"
#include "CommandLine.h"

namespace spirv_run {

/// Runs a kernel once on guarded copies of its buffers and images, and copies the results back.
/// Returns the parameters whose arrays changed.
std::vector<unsigned> launchGuarded(const Command &command, weft::Kernel &kernel, Arrays &arrays);

} // namespace spirv_run
