#pragma once

#include <cstdint>

/// Bounds on kernel IR that keep a small program from costing unbounded time or memory. docs/limits.md lists them.
namespace weft::ir::limits {

/// Of one variable, and of a program's global and constant ones together.
inline constexpr uint64_t variableBytes = 1U << 30;
inline constexpr uint64_t argumentBytes = 1U << 24;
inline constexpr uint64_t inlinedInstructions = 1U << 21; ///< In a function, once all that it calls is inlined.

} // namespace weft::ir::limits
