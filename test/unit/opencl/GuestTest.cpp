// How the driver behaves in a process that is not its own. Each test is a new process, which has not loaded it yet.

#include "Driver.h"

#include <atomic>
#include <cfenv>
#include <dlfcn.h>
#include <filesystem>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace {

struct Session : Driver {
  void TestBody() override {}

  /// Builds and launches a kernel on all threads. A wrong result is CL_INVALID_VALUE.
  cl_int compute() {
    cl_program program = makeProgram();
    if (const cl_int status = build(program)) return status;
    return computeWith(make(clReleaseKernel, clCreateKernel, program, "append"));
  }

  cl_int computeWith(cl_kernel append) {
    const size_t items = 1 << 16;
    cl_mem digits = makeBuffer(Words(items, 4));
    set(append, 0, digits);
    set(append, 1, 2);
    if (const cl_int status = clEnqueueNDRangeKernel(queue, append, 1, nullptr, &items, nullptr, 0, nullptr, nullptr))
      return status;
    if (const cl_int status = clFinish(queue)) return status;
    return read(digits) == Words(items, 42) ? CL_SUCCESS : CL_INVALID_VALUE;
  }

  using Driver::makeKernel;
};

/// `body` must pass, and print nothing.
void inNewProcess(void (*body)()) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT((body(), std::exit(testing::Test::HasFailure())), testing::ExitedWithCode(0), "^$");
}

bool hasThreads(std::ptrdiff_t atLeast) {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}) >= atLeast;
}

/// Loads another LLVM so that its symbols are everyone's, and has it register its targets and parse its options.
void useOtherLlvm() {
  void *library = dlopen(OTHER_LLVM, RTLD_NOW | RTLD_GLOBAL);
  ASSERT_TRUE(library) << dlerror();
  for (const char *name : {"LLVMInitializeX86TargetInfo", "LLVMInitializeX86Target", "LLVMInitializeX86TargetMC"})
    reinterpret_cast<void (*)()>(dlsym(library, name))();
  const std::array arguments{"host", "-x86-asm-syntax=intel"};
  reinterpret_cast<void (*)(int, const char *const *, const char *)>(dlsym(library, "LLVMParseCommandLineOptions"))(
      arguments.size(), arguments.data(), "");
}

TEST(Guest, WorksAfterAnotherLlvm) {
  inNewProcess([] {
    useOtherLlvm();
    EXPECT_OK(Session().compute());
  });
}

TEST(Guest, WorksBeforeAnotherLlvm) {
  inNewProcess([] {
    EXPECT_OK(Session().compute());
    useOtherLlvm();
    EXPECT_OK(Session().compute());
  });
}

TEST(Guest, StartsNoThreadUntilThereIsWork) {
  inNewProcess([] {
    const Session session;
    EXPECT_FALSE(hasThreads(2));
  });
}

TEST(Guest, LeavesTheFloatingPointStateAlone) {
  inNewProcess([] {
    Session session;
    std::fesetround(FE_UPWARD);
    feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
    EXPECT_OK(session.compute());
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    EXPECT_EQ(fegetexcept(), FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
  });
}

TEST(Guest, FreesTheCodeOfReleasedPrograms) {
  inNewProcess([] {
    const auto executableBytes = [] {
      uint64_t bytes = 0;
      std::ifstream maps("/proc/self/maps");
      for (std::string line; std::getline(maps, line);)
        if (line.find("xp 00000000 00:00 0") != std::string::npos)
          bytes += std::stoull(line.substr(line.find('-') + 1), nullptr, 16) - std::stoull(line, nullptr, 16);
      return bytes;
    };
    const uint64_t before = executableBytes();
    std::optional<Session> session(std::in_place);
    EXPECT_OK(session->compute());
    EXPECT_GT(executableBytes(), before);
    session.reset();
    EXPECT_EQ(executableBytes(), before);
  });
}

TEST(Guest, MayBeUsedAndReleasedFromAStaticDestructor) {
  inNewProcess([] {
    // It is older than all of the driver's statics, and so outlives any that are destroyed.
    static struct Owner {
      ~Owner() {
        const cl_int status = session->compute();
        session.reset();
        _exit(status != CL_SUCCESS || testing::Test::HasFailure());
      }
      std::optional<Session> session;
    } owner;
    EXPECT_OK(owner.session.emplace().compute());
  });
}

TEST(Guest, LetsTheProcessExitDuringACompile) {
  inNewProcess([] {
    static std::atomic<bool> isBusy;
    std::atexit([] { std::this_thread::sleep_for(std::chrono::milliseconds(100)); }); // Compiles go on meanwhile.
    std::thread([session = new Session()] {
      while (session->compute() == CL_SUCCESS) isBusy = true;
      _exit(1);
    }).detach();
    while (!isBusy) std::this_thread::yield();
  });
}

TEST(Guest, AForkBesideABusyThreadWorksOrFailsButNeverHangs) {
  inNewProcess([] {
    Session session;
    cl_kernel append = session.makeKernel("append");
    EXPECT_OK(session.computeWith(append));
    std::atomic<bool> isDone = false;
    std::thread busy([&, other = std::make_unique<Session>()] {
      while (!isDone) EXPECT_OK(other->compute());
    });
    for (int count = 0; count < 10; ++count) {
      const pid_t child = fork();
      if (child == 0) {
        alarm(60);
        _exit(session.computeWith(append) == CL_INVALID_VALUE || session.compute() == CL_INVALID_VALUE);
      }
      int status = -1;
      waitpid(child, &status, 0);
      EXPECT_EQ(status, 0);
    }
    isDone = true;
    busy.join();
  });
}

} // namespace
