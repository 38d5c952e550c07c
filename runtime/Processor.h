#pragma once

// All that the runtime knows of the processor.

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <xmmintrin.h>

namespace weft::runtime {

/// Data that different threads write stays this far apart: two cache lines, since they are fetched in pairs.
inline constexpr size_t interferenceBytes = 128;

/// Assigns to something that other threads read, unless it is the same already: a write would take it out of their
/// cores' caches.
template <class Value> void updateShared(Value &shared, const Value &value) {
  static_assert(std::has_unique_object_representations_v<Value>);
  if (std::memcmp(&shared, &value, sizeof value) != 0) shared = value;
}

/// Tells the core that this thread is polling.
inline void relax() { _mm_pause(); }

/// While it lives the thread rounds to nearest, keeps subnormals and traps on nothing. Afterwards the thread has its
/// own modes and exception flags back.
class DefaultFloatingPoint {
public:
  DefaultFloatingPoint() : saved(_mm_getcsr()) {
    if ((saved & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK) _mm_setcsr(_MM_MASK_MASK);
  }
  ~DefaultFloatingPoint() {
    if (_mm_getcsr() != saved) _mm_setcsr(saved);
  }
  DefaultFloatingPoint(const DefaultFloatingPoint &) = delete;
  DefaultFloatingPoint &operator=(const DefaultFloatingPoint &) = delete;

private:
  unsigned saved;
};

} // namespace weft::runtime
