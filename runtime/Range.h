#pragma once

#include "abi/ModuleInfo.h"
#include "weft/Error.h"

namespace weft::runtime {

/// The work-items of a launch, as the caller asks for them. In unused dimensions sizes are 1 and the offset is 0.
struct Range {
  unsigned dimensions = 1;
  abi::Size3 globalSize{1, 1, 1};
  abi::Size3 globalOffset{};
  std::optional<abi::Size3> localSize;

  bool operator==(const Range &) const = default;
};

class RangeError : public Error {
public:
  enum class Cause { GlobalSize, GlobalOffset, ItemsInDimension, GroupSize };

  RangeError(Cause cause, const std::string &message) : Error(Kind::InvalidArgument, message), cause(cause) {}

  Cause cause;
};

/// Throws a RangeError unless `kernel` can be launched over `range`.
void checkRange(const Range &range, const abi::KernelInfo &kernel);

/// The caller's local size, or else the one that the kernel requires.
const std::optional<abi::Size3> &statedLocalSize(const Range &range, const abi::KernelInfo &kernel);

/// The local size for a kernel that can see it: the stated one, or one that divides the range.
/// It doesn't depend on the number of threads, so neither do the kernel's results.
abi::Size3 visibleLocalSize(const Range &range, const abi::KernelInfo &kernel);

/// The local size for a kernel that cannot tell one from another: long rows, in enough groups to balance `threads`.
/// The range must not be empty.
abi::Size3 fastestLocalSize(const Range &range, unsigned threads);

/// The range cut into groups.
abi::Launch cutRange(const Range &range, const abi::Size3 &localSize);

/// As "16,16,1".
std::string toString(const abi::Size3 &size);

} // namespace weft::runtime
