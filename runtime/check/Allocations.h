#pragma once

#include "runtime/Memory.h"

#include <cstdint>
#include <optional>

/// The memory that programs get as plain pointers, such as USM. A kernel may come by those in any way, so checks look
/// them up by address. Unless WEFT_CHECK is set, nothing is kept.
namespace weft::runtime::check {

void noteAllocation(const Memory &memory);

/// The memory is held back for a while, so that a stale pointer leads to it and not to its successor.
void noteRelease(const void *start);

struct Allocation {
  Memory memory;
  bool isReleased = false;
};

/// The one that `address` points into.
std::optional<Allocation> findAllocation(uintptr_t address);

} // namespace weft::runtime::check
