#pragma once

#include "opencl/MemoryObject.h"

namespace weft::opencl {

/// OpenCL calls the distance between the layers of a 1D array its slice pitch, whereas they are the rows of its Box.
/// These two convert.
runtime::Box::Pitches toBoxPitches(cl_mem_object_type type, size_t rowPitch, size_t slicePitch);
runtime::Box::Pitches reportedPitches(const MemoryObject &image);

} // namespace weft::opencl
