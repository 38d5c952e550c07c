#include "runtime/Workers.h"

#include "runtime/Resources.h"

#include <optional>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <thread>
#include <unistd.h>

// ThreadSanitizer cannot see into TBB, so this file is never instrumented, and tells it of each hand-over instead.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer dictates the names.
extern "C" [[gnu::weak, gnu::visibility("default")]] void __tsan_release(void *address);
extern "C" [[gnu::weak, gnu::visibility("default")]] void __tsan_acquire(void *address);
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace weft::runtime {
namespace {

/// An arena of Weft's own, in which the thread that leads a job keeps one place.
struct Arena {
  Arena() {
    if (threadCount() > static_cast<unsigned>(tbb::info::default_concurrency()))
      permission.emplace(tbb::global_control::max_allowed_parallelism, threadCount());
  }

  std::optional<tbb::global_control> permission; ///< For more threads than there are CPUs.
  tbb::task_arena tasks{static_cast<int>(threadCount()), 1};
};

} // namespace

bool startOnWorker(const std::function<void()> &task) noexcept try {
  static const pid_t process = getpid();
  if (getpid() == process) {
    static auto *const arena = new Arena();
    auto handed = std::make_unique<std::function<void()>>(task);
    if (__tsan_release) __tsan_release(handed.get());
    arena->tasks.enqueue([handed = std::move(handed)] {
      if (__tsan_acquire) __tsan_acquire(handed.get());
      (*handed)();
    });
  } else {
    std::thread(task).detach(); // TBB's workers don't survive a fork, and it doesn't know.
  }
  return true;
} catch (const std::exception &) {
  return false;
}

} // namespace weft::runtime
