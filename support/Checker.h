#pragma once

#include "support/Printf.h"

namespace weft {

/// What a kernel that is compiled with checks tells the host as it runs. abi::Launch::host then points to one.
///
/// `item` is the linear id within the group. Scopes and semantics are SPIR-V's. No member may throw.
class Checker : public PrintfBuffer {
public:
  /// Comes before each access, and returns the address to use: another than `address` if the access must not happen.
  /// `origin` is the pointer that the address was computed from, and `digest` stands for the value to be stored.
  virtual void *access(uint32_t item, uint32_t site, uint32_t variable, void *origin, void *address, uint64_t bytes,
                       uint64_t digest) = 0;

  /// Tells where a variable is, if a pointer of unknown origin might lead to it.
  virtual void declare(uint32_t item, uint32_t variable, void *address, uint64_t bytes) = 0;

  virtual void fence(uint32_t item, uint32_t semantics) = 0;

  /// These two stand on either side of a barrier. All who will arrive have done so by the time that the first leaves.
  virtual void arrive(uint32_t item, uint32_t site, uint32_t scope, uint32_t memoryScope, uint32_t semantics) = 0;
  virtual void leave(uint32_t item, uint32_t scope, uint32_t semantics) = 0;

protected:
  ~Checker() = default;
};

} // namespace weft
