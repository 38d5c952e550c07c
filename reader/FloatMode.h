#pragma once

#include <compare>

namespace weft::reader {

/// What a kernel's execution modes ask of floating-point arithmetic, in the kernel and in all that it calls.
/// A set of widths is the sum of its members: 16, 32 and 64.
struct FloatMode {
  bool mayContract = false;
  unsigned flushedWidths = 0;   ///< Subnormal operands and results count as zero.
  unsigned truncatedWidths = 0; ///< Results are rounded toward zero.

  auto operator<=>(const FloatMode &) const = default;
};

} // namespace weft::reader
