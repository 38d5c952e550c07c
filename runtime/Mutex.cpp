#include "runtime/Mutex.h"

#include "runtime/PerProcess.h"
#include "weft/Error.h"

namespace weft::runtime {
namespace {

/// Keeps the child's threads from taking each other for the missing holder.
struct Adoptions {
  std::mutex mutex;
};

pthread_once_t countingForks = PTHREAD_ONCE_INIT; // Unlike a local static's guard, it survives a fork half way.

} // namespace

Mutex::Mutex() {
  pthread_once(&countingForks, [] { pthread_atfork(nullptr, nullptr, [] { ++forks; }); });
}

void Mutex::adopt() {
  const std::lock_guard adoption(perProcess<Adoptions>().mutex);
  if (generation == forks) return;
  if (!mutex.try_lock())
    throw Error(Error::Kind::LaunchFailed, "another thread was using this object when the process forked");
  mutex.unlock();
  generation = forks;
}

} // namespace weft::runtime
