#pragma once

// The parts of memory that commands name, checked. Whatever is wrong with one is CL_INVALID_VALUE.

#include "runtime/Transfer.h"

namespace weft::opencl {

/// An origin or a region, which must not be null.
abi::Size3 readTriple(const size_t *values);

/// All the memory from a pointer on, which must not be null.
runtime::Memory hostMemory(const void *pointer);

runtime::Box rowOf(const runtime::Memory &whole, size_t offset, size_t size);

/// The first extent is in bytes. A pitch of zero means that there are no gaps.
runtime::Box rectangleOf(const runtime::Memory &whole, const abi::Size3 &origin, const abi::Size3 &size,
                         runtime::Box::Pitches pitches);

/// The pattern of a fill of `size` bytes at `position`, which is an offset or an address.
runtime::Pattern readPattern(const void *pattern, size_t patternSize, uintptr_t position, size_t size);

} // namespace weft::opencl
