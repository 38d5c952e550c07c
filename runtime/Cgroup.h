#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

// The tightest limits on the process's control group, of version 1 or 2, and on those above it. `root` is where /proc
// and /sys are found.

namespace weft::runtime {

/// Rounded up to whole CPUs.
std::optional<uint64_t> cgroupCpuQuota(const std::filesystem::path &root);

/// In bytes.
std::optional<uint64_t> cgroupMemoryLimit(const std::filesystem::path &root);

} // namespace weft::runtime
