// How the driver behaves in a process that is not its own. Each test is a new process, which has not loaded it yet.

#include "Session.h"

#include <atomic>
#include <bit>
#include <cfenv>
#include <dlfcn.h>
#include <filesystem>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <xmmintrin.h>

namespace {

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

TEST(Guest, KernelsDoNotInheritTheFloatingPointState) {
  inNewProcess([] {
    Session session;
    cl_kernel saxpy = session.makeKernel("saxpy");
    const auto one = std::bit_cast<cl_uint>(1.0F);
    const cl_uint denormal = 3;
    std::fesetround(FE_UPWARD);
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON);
    // The later launches are known to be short, and run on this thread.
    for (const size_t items : {1 << 16, 2, 2}) {
      Words addends(items);
      addends[1] = one;
      cl_mem sums = session.makeBuffer(addends);
      Session::set(saxpy, 0, one);
      Session::set(saxpy, 1, session.makeBuffer(Words(items, denormal)));
      Session::set(saxpy, 2, sums);
      EXPECT_OK(clEnqueueNDRangeKernel(session.queue, saxpy, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
      Words expected(items, denormal);
      expected[1] = one;
      EXPECT_EQ(session.read(sums), expected);
    }
  });
}

TEST(Guest, BadProgramsPrintNothingAndAGoodOneMayFollow) {
  inNewProcess([] {
    Session session;
    for (const char *source : {"kernel void k() { oops }", "void f(); kernel void k() { f(); }", "#include <absent>"})
      EXPECT_EQ(Session::build(
                    session.make(clReleaseProgram, clCreateProgramWithSource, session.context, 1, &source, nullptr)),
                CL_BUILD_PROGRAM_FAILURE);
    EXPECT_OK(session.compute());
  });
}

TEST(Guest, FreesTheCodeOfReleasedPrograms) {
  inNewProcess([] {
    const auto executableBytes = [] {
      uint64_t bytes = 0;
      std::ifstream maps("/proc/self/maps");
      for (std::string line; std::getline(maps, line);)
        if (line.contains("xp 00000000 00:00 0"))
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
