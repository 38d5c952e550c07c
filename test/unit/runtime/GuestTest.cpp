// How the library behaves in a process that is not its own.

#include <weft/Weft.h>

#include <gtest/gtest.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <sched.h>
#include <thread>

namespace {

thread_local uint64_t allocations = 0;

} // namespace

[[gnu::noinline]] void *operator new(size_t bytes) {
  ++allocations;
  if (void *block = std::malloc(bytes)) return block;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void *block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void *block, size_t) noexcept { std::free(block); }

namespace weft {
namespace {

bool launchesRightly() {
  std::vector<uint32_t> digits(1 << 20, 4);
  Queue queue;
  queue.launch(Program::load(KERNELS).kernel("append").setArguments(digits, 2), {digits.size()}).wait();
  return digits == std::vector<uint32_t>(digits.size(), 42);
}

TEST(Guest, ShortLaunchesAllocateNothing) {
  Kernel append = Program::load(KERNELS).kernel("append");
  const Buffer digits(256);
  Queue queue;
  // The first launches allocate, and so may one after the thread has been kept off its core.
  unsigned launchesThatAllocate = 0;
  for (uint32_t count = 0; count < 1000; ++count) {
    const uint64_t before = allocations;
    queue.launch(append.setArguments(digits, count), {64}).wait();
    launchesThatAllocate += allocations != before;
  }
  EXPECT_LT(launchesThatAllocate, 100U);
}

TEST(Guest, InstallsNoSignalHandler) {
  ASSERT_TRUE(launchesRightly());
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM, SIGUSR1}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    EXPECT_TRUE(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) << signal;
  }
}

TEST(Guest, KeepsToTheAffinityMask) {
  GTEST_FLAG_SET(death_test_style, "threadsafe"); // A new process, which has not counted its CPUs yet.
  const auto child = [] {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    unsetenv("WEFT_THREADS");
    _exit(launchesRightly() ? static_cast<int>(deviceInfo().threads) : 0);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(1), "");
}

TEST(Guest, WorksAfterAFork) {
  ASSERT_TRUE(launchesRightly());
  EXPECT_EXIT(_exit(!launchesRightly()), testing::ExitedWithCode(0), "");
}

TEST(Guest, ALaunchThatAForkLeftBehindIsAnError) {
  std::array<std::atomic<int>, 2> flags{};
  Queue queue;
  const Event event = queue.launch(Program::load(KERNELS).kernel("handshake").setArguments(flags.data()), {1});
  while (flags[0] == 0) std::this_thread::yield();
  const auto child = [&] {
    EXPECT_THROW(event.wait(), Error);
    _exit(testing::Test::HasFailure());
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
  flags[1] = 1;
}

TEST(Guest, WorksWhileTheProcessExits) {
  const auto child = [] {
    std::atexit([] { _exit(!launchesRightly()); });
    launchesRightly();
    std::exit(2);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace weft
