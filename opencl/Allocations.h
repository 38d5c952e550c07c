#pragma once

#include "runtime/Arguments.h"
#include "runtime/Mutex.h"

#include <CL/cl_ext.h>

#include <array>
#include <map>
#include <optional>

namespace weft::opencl {

/// Shared virtual memory or unified shared memory. On a CPU the kinds differ only in what queries say of them.
struct Allocation {
  runtime::Memory memory;
  cl_unified_shared_memory_type_intel type = CL_MEM_TYPE_UNKNOWN_INTEL;
  cl_mem_alloc_flags_intel flags = 0;
  cl_device_id device = nullptr;
};

/// The allocations that a context has handed out as plain pointers.
class Allocations {
public:
  ~Allocations();

  /// Gives `allocation` its memory, and returns the address. An alignment of 0 is that of the largest type.
  void *add(Allocation allocation, size_t size, size_t alignment);

  /// The allocation that `address` points into.
  std::optional<Allocation> find(const void *address) const;

  /// Returns whether one started at `address`. Its memory stays while it is a kernel's argument or a command's operand.
  bool remove(const void *address);

  /// For launches, which may outlive the context.
  std::shared_ptr<const runtime::Extents> extents() const { return table; }

private:
  struct Table : runtime::Extents {
    std::optional<runtime::Extent> around(const void *address) const override;
    const Allocation *find(const void *address) const;

    mutable runtime::Mutex mutex;
    std::map<const void *, Allocation> byStart;
    /// By a hash of the address that was asked about. Launches ask about the same few again and again, and so cost the
    /// same however many allocations there are. The length is a prime, since addresses share their low bits.
    mutable std::array<const Allocation *, 61> recent{};
  };

  const std::shared_ptr<Table> table = std::make_shared<Table>();
};

/// Throws a Refusal with `status` unless there is memory. Its contents are unspecified.
runtime::Memory allocateOrRefuse(size_t size, cl_int status);

} // namespace weft::opencl
