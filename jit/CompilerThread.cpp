#include "jit/CompilerThread.h"

#include "weft/Error.h"

#include <cfenv>
#include <exception>
#include <pthread.h>
#include <system_error>

namespace weft::jit {
namespace {

/// Only the pages that are touched take memory.
constexpr size_t stackBytes = 256 << 20;

struct Job {
  const std::function<void()> &work;
  std::exception_ptr failure;
};

void *runJob(void *opaque) {
  auto &job = *static_cast<Job *>(opaque);
  std::fesetenv(FE_DFL_ENV);
  try {
    job.work();
  } catch (...) {
    job.failure = std::current_exception();
  }
  return nullptr;
}

} // namespace

void runOnCompilerThread(const std::function<void()> &work) {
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
