#pragma once

#include "abi/Image.h"
#include "runtime/Transfer.h"

namespace weft::runtime {

/// The texel that a kernel would store for a color: red, green, blue and alpha as floats, or as 32-bit integers for an
/// integer format. A depth is one float.
Pattern encodeTexel(abi::ImageFormat format, const void *color);

} // namespace weft::runtime
