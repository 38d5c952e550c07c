#include "jit/CompilerThread.h"

#include "weft/Error.h"

#include <atomic>
#include <cfenv>
#include <exception>
#include <pthread.h>
#include <system_error>

namespace weft::jit {
namespace {

/// Only the pages that are touched take memory.
constexpr size_t stackBytes = 256 << 20;

/// A job that is under way at a `fork` may hold LLVM's global locks, which nobody would release in the child.
std::atomic<unsigned> runningJobs;
bool wasInterrupted = false;
[[maybe_unused]] const int watchingForks = pthread_atfork(nullptr, nullptr, [] { wasInterrupted = runningJobs != 0; });

struct Job {
  const std::function<void()> &work;
  std::exception_ptr failure;
};

void *runJob(void *opaque) {
  auto &job = *static_cast<Job *>(opaque);
  pthread_setname_np(pthread_self(), "weft-compiler"); // For profiles, and for whoever has to explain a crash.
  std::fesetenv(FE_DFL_ENV);
  ++runningJobs;
  try {
    job.work();
  } catch (...) {
    job.failure = std::current_exception();
  }
  --runningJobs;
  return nullptr;
}

} // namespace

void runOnCompilerThread(const std::function<void()> &work) {
  if (wasInterrupted)
    throw Error(Error::Kind::LaunchFailed, "nothing can be compiled in a process that was forked during a compile");
  Job job{work};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, runJob, &job);
  pthread_attr_destroy(&attributes);
  if (error)
    throw Error(Error::Kind::OutOfMemory,
                "cannot start the compiler's thread: " + std::generic_category().message(error));
  pthread_join(thread, nullptr);
  if (job.failure) std::rethrow_exception(job.failure);
}

} // namespace weft::jit
