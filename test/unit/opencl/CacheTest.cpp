// The disk cache as processes see it: whatever happens to it costs a compile, and nothing else.

#include "Session.h"

#include <csignal>
#include <filesystem>
#include <map>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

namespace fs = std::filesystem;

/// If set, a write to a file gets only half way, and then this runs and the write fails.
void (*mishap)() = nullptr;

} // namespace

// These two stand in for the C library's. NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] ssize_t writev(int file, const iovec *parts, int count) {
  if (!mishap || file <= STDERR_FILENO) return syscall(SYS_writev, file, parts, count);
  syscall(SYS_write, file, parts->iov_base, parts->iov_len / 2);
  mishap();
  return -1;
}

extern "C" [[gnu::visibility("default")]] ssize_t write(int file, const void *bytes, size_t count) {
  const iovec part{const_cast<void *>(bytes), count};
  return writev(file, &part, 1);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace {

/// An empty cache, and processes that use it. The one that makes it must not have loaded the driver.
class SharedCache {
public:
  SharedCache() {
    fs::create_directories(folder);
    fs::permissions(folder, fs::perms::owner_all);
    setenv("XDG_CACHE_HOME", folder.parent_path().c_str(), 1);
    setenv("WEFT_CACHE", "1", 1);
  }

  ~SharedCache() {
    fs::permissions(folder, fs::perms::owner_all);
    fs::remove_all(folder.parent_path());
  }

  /// Has `count` processes at once prepare and then run a kernel. They must all end with `expectedStatus`.
  static void run(const std::function<void()> &prepare = [] {}, int count = 1, int expectedStatus = 0) {
    for (int child = 0; child < count; ++child) {
      if (fork() != 0) continue;
      Session session;
      cl_kernel append = session.makeKernel("append");
      prepare();
      _exit(session.computeWith(append) != CL_SUCCESS || testing::Test::HasFailure());
    }
    for (int status = 0; wait(&status) > 0;) EXPECT_EQ(status, expectedStatus);
  }

  /// One member of each file's status, by its name.
  template <class Value> std::map<fs::path, Value> list(Value stat::*member) const {
    std::map<fs::path, Value> values;
    for (const fs::path &path : fs::directory_iterator(folder))
      if (struct stat status{}; stat(path.c_str(), &status) == 0) values[path] = status.*member;
    return values;
  }

  /// A process that compiles puts new files in place of the old ones.
  void expectOnlyHits() const {
    const auto before = list(&stat::st_ino);
    EXPECT_FALSE(before.empty());
    run();
    EXPECT_EQ(list(&stat::st_ino), before);
  }

  const fs::path folder = fs::path(testing::TempDir()) / ("weft-home-" + std::to_string(getpid())) / "weft";
};

TEST(Cache, IsSharedByEightProcesses) {
  inNewProcess([] {
    const SharedCache cache;
    SharedCache::run();
    const auto sizes = cache.list(&stat::st_size);
    fs::remove_all(cache.folder);
    SharedCache::run([] {}, 8);
    EXPECT_EQ(cache.list(&stat::st_size), sizes);
    cache.expectOnlyHits();
  });
}

TEST(Cache, ReplacesTruncatedEntries) {
  inNewProcess([] {
    const SharedCache cache;
    SharedCache::run();
    const auto sizes = cache.list(&stat::st_size);
    for (const auto &[path, size] : sizes) fs::resize_file(path, size / 2);
    SharedCache::run();
    EXPECT_EQ(cache.list(&stat::st_size), sizes);
    cache.expectOnlyHits();
  });
}

TEST(Cache, LeavesNothingOnAFullDisk) {
  inNewProcess([] {
    const SharedCache cache;
    SharedCache::run([] { mishap = [] { errno = ENOSPC; }; });
    EXPECT_TRUE(fs::is_empty(cache.folder));
  });
}

TEST(Cache, KeepsToTheLimitOnFileSizes) {
  inNewProcess([] {
    const SharedCache cache;
    SharedCache::run([] {
      const rlimit limit{100, 100};
      EXPECT_EQ(setrlimit(RLIMIT_FSIZE, &limit), 0);
    });
    EXPECT_TRUE(fs::is_empty(cache.folder));
  });
}

TEST(Cache, MayBeReadOnly) {
  inNewProcess([] {
    const SharedCache cache;
    fs::permissions(cache.folder, fs::perms::owner_read | fs::perms::owner_exec);
    SharedCache::run([&] {
      // Root can write anywhere.
      const uid_t nobody = 65534;
      EXPECT_TRUE(geteuid() != 0 || (chown(cache.folder.c_str(), nobody, -1) == 0 && seteuid(nobody) == 0));
    });
    EXPECT_TRUE(fs::is_empty(cache.folder));
  });
}

TEST(Cache, OutlivesAProcessThatIsKilledWhileItWrites) {
  inNewProcess([] {
    const SharedCache cache;
    SharedCache::run([] { mishap = [] { std::raise(SIGKILL); }; }, 1, SIGKILL);
    EXPECT_FALSE(fs::is_empty(cache.folder));
    SharedCache::run();
    cache.expectOnlyHits();
  });
}

} // namespace
