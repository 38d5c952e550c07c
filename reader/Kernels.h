#pragma once

#include "ir/Kernels.h"

namespace weft::reader {

class Linker;

/// Describes the entry points of all units, and asks the linker for their functions, which are ordinary ones so far.
std::vector<ir::Kernel> findKernels(Linker &linker);

/// Gives each kernel, once all functions are defined, an external function that nothing calls, and measures its local
/// variables.
void exposeKernels(Linker &linker, std::vector<ir::Kernel> &kernels);

} // namespace weft::reader
