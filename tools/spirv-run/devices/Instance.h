#pragma once

#include "Invocation.h"

namespace spirv_run {

/// An Invocation on one device: its kernel built there, with copies of its arrays. It must not outlive the Invocation.
class Instance {
public:
  virtual ~Instance() = default;

  /// Returns once the kernel has run to its end.
  virtual void launch() = 0;

  /// Both take all of an array's storage, by parameter index.
  virtual void read(unsigned index, std::span<std::byte> bytes) = 0;
  virtual void write(unsigned index, std::span<const std::byte> bytes) = 0;

  /// Puts the arrays where a program would have them, if they were placed to catch faults.
  virtual void prepareForTiming() {}

  double buildSeconds = 0;
};

} // namespace spirv_run
