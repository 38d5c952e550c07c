#pragma once

#include "abi/Check.h"
#include "abi/Launch.h"

#include <memory>
#include <string>
#include <vector>

namespace weft::jit {

/// A pointer or an integer within a struct argument.
struct Member {
  /// The most of one kernel. Any others are loaded like the contents of a buffer.
  static constexpr size_t limit = 128;

  unsigned parameter = 0;
  uint32_t offset = 0; ///< In the argument block.
  uint32_t size = 0;
  bool isPointer = false;

  bool operator==(const Member &) const = default;
};

/// A parameter that ends a loop whose stride is the global size in `dimension`.
struct GridBound {
  unsigned parameter = 0;
  unsigned dimension = 0;

  bool operator==(const GridBound &) const = default;
};

/// What the compiler found out about a kernel. It holds for every variant.
struct KernelTraits {
  /// False if nothing that the kernel does depends on how the range is cut into groups. Any local size then gives
  /// the same result, also one that doesn't divide the range.
  bool seesGroups = true;
  /// A group might wait for an earlier one, so groups must start in rising order.
  bool mayWait = false;
  /// The images, samplers and integer parameters that steer branches or addresses: those worth a place in
  /// Variant::values.
  std::vector<unsigned> steeringParameters;
  /// The pointer and image parameters through which the kernel might write.
  std::vector<unsigned> writtenParameters;
  /// It loads pointers or makes them from integers, so it may reach any memory, whatever its arguments are.
  bool makesPointers = false;
  /// These count as further parameters, here and in a Variant: the first has the index after the last real one.
  std::vector<Member> members;
  std::vector<GridBound> gridBounds;
  /// The code takes this dimension of the range as dimension 0, and dimension 0 as this one.
  unsigned fastestDimension = 0;
};

/// The scratch memory that a thread needs to run a variant.
struct ScratchLayout {
  uint64_t fixedBytes = 0;
  uint64_t bytesPerItem = 0;

  /// Arrays with an element for each work-item are padded to a multiple of this many.
  static constexpr uint64_t itemPadding = 128;

  uint64_t bytesFor(const abi::Launch &launch) const {
    const uint64_t items = abi::volume(launch.localSize);
    return fixedBytes + launch.localArgumentBytes +
           bytesPerItem * ((items + itemPadding - 1) / itemPadding * itemPadding);
  }
};

/// A decision of the compiler's that a kernel's author may want to know of.
struct Remark {
  unsigned region = 0;
  unsigned line = 0; ///< In the source, or 0 if unknown.
  std::string text;
};

/// One variant of a kernel, in executable memory.
struct Code {
  abi::Entry entry = nullptr;
  ScratchLayout scratch;
  KernelTraits traits;
  std::shared_ptr<void> memory;                  ///< Keeps `entry` valid.
  std::shared_ptr<const abi::CheckTable> checks; ///< Null unless the variant is checked.
  bool wasCached = false;                        ///< An earlier build of the program compiled it.
  /// The compiler could not tell whether tiles or single work-items are faster. Variant::isRival gets the other.
  bool hasRival = false;
};

} // namespace weft::jit
