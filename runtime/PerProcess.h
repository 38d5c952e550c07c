#pragma once

#include <atomic>
#include <memory>
#include <pthread.h>

namespace weft::runtime {

/// The process's one `Service`, made at first use and never destroyed.
///
/// The child of a `fork` gets a new one, since the parent's threads are missing there and may have held its locks.
/// Threads that race to be first each construct one, so the constructor must have no effects.
template <class Service> Service &perProcess() {
  static std::atomic<Service *> instance;
  Service *existing = instance.load(std::memory_order_acquire);
  if (existing) return *existing;

  auto fresh = std::make_unique<Service>();
  pthread_atfork(nullptr, nullptr, [] { instance = nullptr; });
  return instance.compare_exchange_strong(existing, fresh.get()) ? *fresh.release() : *existing;
}

} // namespace weft::runtime
