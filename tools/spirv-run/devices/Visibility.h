#pragma once

#include <string>

namespace spirv_run {

/// Why the OpenCL loader has not found Weft, and what to do about it.
std::string explainInvisibility();

} // namespace spirv_run
