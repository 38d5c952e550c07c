#pragma once

#include "abi/Launch.h"

#include <map>
#include <optional>

namespace weft::jit {

/// What one compilation of a kernel may assume. Whoever launches the code checks that it all holds.
/// The default assumes nothing.
struct Variant {
  /// The bound that `smallRange` promises.
  static constexpr uint64_t smallRangeLimit = uint64_t(1) << 30;

  unsigned width = 0;   ///< The work-items that run together: 0 to choose, 1 for the reference, else a power of two.
  bool hot = false;     ///< Spend compile time on speed.
  bool checked = false; ///< Tell a Checker of all that could be a fault. The width is then 1.
  bool isRival = false; ///< Take the second choice, where Code::hasRival says that there is one.

  bool smallRange = false;       ///< In each dimension, offset + size is at most smallRangeLimit.
  bool uniformGroups = false;    ///< The local size divides the global size.
  bool disjointBuffers = false;  ///< No two pointer arguments overlap, unless neither is written.
  bool coversGridBounds = false; ///< The range is small, and none of KernelTraits::gridBounds exceeds its size.
  std::optional<abi::Size3> globalSize;
  std::optional<abi::Size3> globalOffset;
  std::optional<abi::Size3> localSize;
  std::map<unsigned, uint64_t> values; ///< The bits of scalar arguments, by parameter or member.

  bool operator==(const Variant &) const = default;
};

} // namespace weft::jit
