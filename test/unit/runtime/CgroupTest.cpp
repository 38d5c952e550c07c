#include "runtime/Cgroup.h"

#include <gtest/gtest.h>

#include <fstream>
#include <map>

namespace weft::runtime {
namespace {

namespace fs = std::filesystem;

/// The limit in a made-up system that has just these files under /sys/fs/cgroup.
std::optional<uint64_t> quotaWith(const std::string &memberships, const std::map<std::string, std::string> &files,
                                  decltype(cgroupCpuQuota) limit = cgroupCpuQuota) {
  const fs::path root = fs::path(testing::TempDir()) / ("weft-cgroup-" + std::to_string(getpid()));
  const auto write = [](const fs::path &path, const std::string &text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  };
  write(root / "proc/self/cgroup", memberships);
  for (const auto &[name, text] : files) write(root / "sys/fs/cgroup" / name, text);
  const std::optional<uint64_t> quota = limit(root);
  fs::remove_all(root);
  return quota;
}

TEST(CgroupQuota, RoundsUp) { EXPECT_EQ(quotaWith("0::/", {{"cpu.max", "150000 100000"}}), 2U); }

TEST(CgroupQuota, IsTheTightestOfTheAncestors) {
  EXPECT_EQ(quotaWith("0::/a/b/c", {{"a/cpu.max", "300000 100000"},
                                    {"a/b/cpu.max", "800000 100000"},
                                    {"a/b/c/cpu.max", "max 100000"},
                                    {"other/cpu.max", "100000 100000"}}),
            3U);
}

TEST(CgroupQuota, ReadsVersion1InAContainerThatSeesOnlyItsOwnGroup) {
  EXPECT_EQ(quotaWith("5:cpuset:/docker/x\n4:cpu,cpuacct:/docker/x",
                      {{"cpu,cpuacct/cpu.cfs_quota_us", "400000"}, {"cpu,cpuacct/cpu.cfs_period_us", "100000"}}),
            4U);
}

TEST(CgroupQuota, MayBeAbsent) {
  EXPECT_EQ(quotaWith("0::/", {{"cpu.max", "max 100000"}}), std::nullopt);
  EXPECT_EQ(quotaWith("1:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}), std::nullopt);
  EXPECT_EQ(quotaWith("", {}), std::nullopt);
}

TEST(CgroupMemory, IsReadFromEitherVersion) {
  EXPECT_EQ(quotaWith("0::/a/b", {{"a/memory.max", "8589934592"}, {"a/b/memory.max", "max"}}, cgroupMemoryLimit),
            8ULL << 30);
  EXPECT_EQ(quotaWith("4:memory:/x", {{"memory/x/memory.limit_in_bytes", "4096"}}, cgroupMemoryLimit), 4096U);
  EXPECT_EQ(quotaWith("0::/", {{"memory.max", "max"}}, cgroupMemoryLimit), std::nullopt);
}

} // namespace
} // namespace weft::runtime
