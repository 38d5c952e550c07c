#pragma once

// All that the runtime knows of the processor.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <emmintrin.h>
#include <type_traits>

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

/// A memcpy whose target is neither read first nor kept in the caches. Other threads are sure to see it only after
/// finishStreaming().
inline void streamBytes(std::byte *target, const std::byte *source, size_t count) {
  constexpr size_t lineBytes = 64;
  size_t done = std::min(count, -reinterpret_cast<uintptr_t>(target) % lineBytes);
  std::memcpy(target, source, done);
  for (const size_t end = count - (count - done) % lineBytes; done < end; done += sizeof(__m128i))
    _mm_stream_si128(reinterpret_cast<__m128i *>(target + done),
                     _mm_loadu_si128(reinterpret_cast<const __m128i *>(source + done)));
  std::memcpy(target + done, source + done, count - done);
}

inline void finishStreaming() { _mm_sfence(); }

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
