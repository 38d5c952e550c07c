#pragma once

#include <filesystem>
#include <optional>

namespace weft::runtime {

/// The threads that a launch may use: WEFT_THREADS, or else what the affinity mask and the cgroup's quota allow.
unsigned threadCount();

/// What the system says of the first CPU's clock, or 0.
unsigned clockMegahertz();

/// The tightest CPU quota, rounded up to whole CPUs, on the process's cgroup (version 1 or 2) and on those above it.
/// `root` is where /proc and /sys are found.
std::optional<unsigned> cgroupCpuQuota(const std::filesystem::path &root);

} // namespace weft::runtime
