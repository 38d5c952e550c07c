#include "runtime/CpuCount.h"

#include "runtime/Arithmetic.h"
#include "support/Settings.h"

#include <algorithm>
#include <fstream>
#include <sched.h>
#include <sstream>
#include <unistd.h>
#include <vector>

namespace weft::runtime {
namespace {

namespace fs = std::filesystem;

constexpr unsigned mostThreads = 4096;

/// The main thread's, as for TBB: the thread that happens to use Weft first may be pinned to one core.
unsigned cpusInAffinityMask() {
  std::vector<cpu_set_t> mask(2 * mostThreads / CPU_SETSIZE);
  const size_t bytes = mask.size() * sizeof(cpu_set_t);
  return sched_getaffinity(getpid(), bytes, mask.data()) == 0 ? CPU_COUNT_S(bytes, mask.data()) : 1;
}

/// A group without a limit has "max" or -1 for its quota.
std::optional<unsigned> quotaOf(const fs::path &group) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return std::min<uint64_t>(divideRoundingUp(quota, period), mostThreads);
}

} // namespace

std::optional<unsigned> cgroupCpuQuota(const fs::path &root) {
  std::optional<unsigned> tightest;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    std::istringstream fields(line);
    std::string hierarchy, controllers, path;
    std::getline(std::getline(std::getline(fields, hierarchy, ':'), controllers, ':'), path);
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;

    const fs::path mount = root / "sys/fs/cgroup" / controllers;
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      if (const auto quota = quotaOf(mount / group)) tightest = std::min(*quota, tightest.value_or(*quota));
      if (group.empty()) break;
    }
  }
  return tightest;
}

unsigned threadCount() {
  static const unsigned count = settings().threads
                                    ? std::min(settings().threads, mostThreads)
                                    : std::min(cpusInAffinityMask(), cgroupCpuQuota("/").value_or(mostThreads));
  return count;
}

unsigned clockMegahertz() {
  if (unsigned kilohertz = 0; std::ifstream("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq") >> kilohertz)
    return kilohertz / 1000;
  std::ifstream description("/proc/cpuinfo");
  for (std::string line; std::getline(description, line);)
    if (line.starts_with("cpu MHz")) return std::strtoul(line.c_str() + line.find(':') + 1, nullptr, 10);
  return 0;
}

} // namespace weft::runtime
