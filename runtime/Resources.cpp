#include "runtime/Resources.h"

#include "runtime/Cgroup.h"
#include "support/Settings.h"

#include <algorithm>
#include <fstream>
#include <sched.h>
#include <unistd.h>
#include <vector>

namespace weft::runtime {
namespace {

constexpr unsigned mostThreads = 4096;

/// The main thread's, as for TBB: the thread that happens to use Weft first may be pinned to one core.
unsigned cpusInAffinityMask() {
  std::vector<cpu_set_t> mask(2 * mostThreads / CPU_SETSIZE);
  const size_t bytes = mask.size() * sizeof(cpu_set_t);
  return sched_getaffinity(getpid(), bytes, mask.data()) == 0 ? CPU_COUNT_S(bytes, mask.data()) : 1;
}

} // namespace

unsigned threadCount() {
  static const unsigned count =
      settings().threads ? std::min(settings().threads, mostThreads)
                         : std::min<uint64_t>(cpusInAffinityMask(), cgroupCpuQuota("/").value_or(mostThreads));
  return count;
}

uint64_t memoryBytes() {
  static const uint64_t bytes = std::min({static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
                                          cgroupMemoryLimit("/").value_or(UINT64_MAX),
                                          settings().memory ? uint64_t(settings().memory) << 20 : UINT64_MAX});
  return bytes;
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
