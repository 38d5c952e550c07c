#pragma once

#include <cstdint>

namespace weft::runtime {

/// The threads that a launch may use: WEFT_THREADS, or else what the affinity mask and the cgroup's quota allow.
unsigned threadCount();

/// What a program may plan to use: the machine's memory, or less where the cgroup's limit or WEFT_MEMORY says so.
uint64_t memoryBytes();

/// What the system says of the first CPU's clock, or 0.
unsigned clockMegahertz();

} // namespace weft::runtime
