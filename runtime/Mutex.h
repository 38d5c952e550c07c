#pragma once

#include <atomic>
#include <mutex>

namespace weft::runtime {

/// A mutex for an object that the child of a `fork` may inherit. If another thread held it at the fork, nobody in the
/// child will release it and what it guards may be half changed, so locking it there throws an Error and doesn't hang.
class Mutex {
public:
  Mutex();

  void lock() {
    adoptIfInherited();
    mutex.lock();
  }

  bool try_lock() { // NOLINT(readability-identifier-naming): std::unique_lock dictates the name.
    adoptIfInherited();
    return mutex.try_lock();
  }

  void unlock() { mutex.unlock(); }

private:
  void adoptIfInherited() {
    if (generation.load(std::memory_order_acquire) != forks) adopt();
  }
  void adopt();

  static inline unsigned forks = 0; ///< Changes only in a new child, which has one thread.

  std::atomic<unsigned> generation = forks; ///< That of the last process in which the mutex was found usable.
  std::mutex mutex;
};

} // namespace weft::runtime
