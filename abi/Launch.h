#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace weft::abi {

/// One value for each dimension, fastest first.
using Size3 = std::array<uint64_t, 3>;

constexpr uint64_t volume(const Size3 &size) { return size[0] * size[1] * size[2]; }

/// The alignment of the argument block, of scratch memory and of each local argument: that of `long16`.
inline constexpr size_t maxAlignment = 128;

/// The most work-items in a group.
inline constexpr uint64_t maxGroupSize = 8192;

/// What a work-item's variable-length arrays may take together.
inline constexpr uint64_t maxVariableLengthBytes = 64 << 10;

/// Why a work-item could not go on.
enum class Fault : uint32_t { None, VariableLengthArraysTooLarge };

/// What all work-groups of a launch share. In unused dimensions sizes are 1 and the offset is 0.
struct Launch {
  Size3 globalSize;
  Size3 globalOffset;
  Size3 localSize;  ///< As enqueued. The last group in a dimension is smaller where this doesn't divide the range.
  Size3 groupCount; ///< globalSize / localSize, rounded up.
  uint64_t dimensions;
  uint64_t localArgumentBytes; ///< The room that the local arguments take together; a multiple of maxAlignment.
  void *host;                  ///< Passed back to the host functions that a kernel calls, such as printf's.
  Fault *fault;                ///< Where a work-item reports one, with an atomic store.
};

/// Runs the work-groups whose linear index, x fastest, is in [firstGroup, endGroup), in rising order.
///
/// `arguments` is laid out as KernelInfo says. `scratch` belongs to the calling thread, and holds local memory and the
/// work-items' private state; it need not be initialized.
using Entry = void (*)(const void *arguments, const Launch *launch, void *scratch, uint64_t firstGroup,
                       uint64_t endGroup);

} // namespace weft::abi
