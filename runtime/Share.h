#pragma once

#include "runtime/Arithmetic.h"

#include <atomic>

namespace weft::runtime {

/// Consecutive steps of a job. A step is a few work-groups.
struct alignas(uint64_t) Steps {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const { return end - begin; }
};

/// Steps that nobody has claimed yet. Any thread may claim some, and sees all that was written before they were
/// assigned.
class Share {
public:
  /// The share must be empty.
  void assign(Steps fresh) { steps.store(fresh, std::memory_order_release); }

  /// Each takes a `divisor`th of what is left, rounded up.
  Steps claimFront(uint32_t divisor) {
    Steps left = steps.load(std::memory_order_relaxed);
    while (left.size() != 0) {
      const uint32_t cut = left.begin + divideRoundingUp(left.size(), divisor);
      if (steps.compare_exchange_weak(left, {cut, left.end}, std::memory_order_acquire)) return {left.begin, cut};
    }
    return {};
  }

  Steps claimBack(uint32_t divisor) {
    Steps left = steps.load(std::memory_order_relaxed);
    while (left.size() != 0) {
      const uint32_t cut = left.end - divideRoundingUp(left.size(), divisor);
      if (steps.compare_exchange_weak(left, {left.begin, cut}, std::memory_order_acquire)) return {cut, left.end};
    }
    return {};
  }

private:
  std::atomic<Steps> steps;
};

} // namespace weft::runtime
