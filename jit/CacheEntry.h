#pragma once

#include "jit/Pipeline.h"

#include <span>

namespace weft::jit {

/// A hash of all that a program's code depends on but the kernel and the variant: its input, the CPU, and this build of
/// Weft. Entries of other builds are never found, so their format is free to change.
std::string hashProgram(std::span<const std::string_view> modules,
                        const std::map<uint32_t, uint64_t> &specializationValues);

std::string cacheKey(const std::string &programHash, const std::string &kernel, const Variant &variant);

/// Remarks are left out.
std::string toCacheEntry(const Compiled &compiled);
std::optional<Compiled> fromCacheEntry(std::string_view entry);

} // namespace weft::jit
