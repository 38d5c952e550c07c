#pragma once

#include "Array.h"

namespace spirv_run {

/// Whether a file begins as NumPy's do.
bool isNpy(std::string_view file);

/// Reads any version of the format, in either order of axes and of bytes. Booleans become `u8`, and complex numbers
/// gain a last axis of two.
Array decodeNpy(std::string_view file);

std::string encodeNpy(const Array &array);

} // namespace spirv_run
