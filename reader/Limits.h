#pragma once

#include "ir/Limits.h"

/// Bounds that keep a small module from costing unbounded time, memory or stack. docs/limits.md lists them.
namespace weft::reader::limits {

inline constexpr uint32_t idBound = 1U << 22;
inline constexpr unsigned nesting = 256; ///< Of types in types and constants in constants.
inline constexpr unsigned integerBits = 1024;
inline constexpr unsigned vectorComponents = 64;
inline constexpr uint64_t typeBytes = uint64_t(1) << 40;
inline constexpr uint64_t typeParts = 1U << 20;       ///< The members of a type, and of its members.
inline constexpr uint64_t valueScalars = 1U << 14;    ///< In a composite that is not in memory.
inline constexpr uint64_t constantScalars = 1U << 26; ///< In a composite constant that is not null.
inline constexpr uint64_t alignment = 1U << 16;

} // namespace weft::reader::limits
