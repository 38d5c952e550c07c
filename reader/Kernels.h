#pragma once

#include "ir/Kernels.h"

namespace weft::reader {

class Linker;

/// Describes the entry points of all units, and asks the linker for their functions, which are ordinary ones so far.
std::vector<ir::Kernel> findKernels(Linker &linker);

/// Gives each kernel, once all functions are defined, a function of its own that nothing calls.
void exposeKernels(Linker &linker, std::span<ir::Kernel> kernels);

} // namespace weft::reader
