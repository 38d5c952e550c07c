#include "runtime/Cgroup.h"

#include "runtime/Arithmetic.h"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace weft::runtime {
namespace {

namespace fs = std::filesystem;
using Limit = std::optional<uint64_t>;

/// A group without a limit has "max" or -1 for its quota.
Limit quotaOf(const fs::path &group) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return divideRoundingUp(quota, period);
}

Limit memoryOf(const fs::path &group) {
  for (const char *name : {"memory.max", "memory.limit_in_bytes"})
    if (uint64_t bytes = 0; std::ifstream(group / name) >> bytes) return bytes;
  return std::nullopt;
}

Limit findTightest(const fs::path &root, const std::string &controller, Limit limitOf(const fs::path &)) {
  Limit tightest;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    std::istringstream fields(line);
    std::string hierarchy, controllers, path;
    std::getline(std::getline(std::getline(fields, hierarchy, ':'), controllers, ':'), path);
    if (!controllers.empty() && !(',' + controllers + ',').contains(',' + controller + ',')) continue;

    const fs::path mount = root / "sys/fs/cgroup" / controllers;
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      if (const Limit limit = limitOf(mount / group)) tightest = std::min(*limit, tightest.value_or(*limit));
      if (group.empty()) break;
    }
  }
  return tightest;
}

} // namespace

Limit cgroupCpuQuota(const fs::path &root) { return findTightest(root, "cpu", quotaOf); }

Limit cgroupMemoryLimit(const fs::path &root) { return findTightest(root, "memory", memoryOf); }

} // namespace weft::runtime
