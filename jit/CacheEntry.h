#pragma once

#include "jit/Pipeline.h"
#include "support/ProgramInput.h"

namespace weft::jit {

/// A hash of all that a program's code depends on but the kernel and the variant: its input (with options and included
/// files), the CPU, and this build of Weft. Entries of other builds are never found, so their format is free to change.
std::string hashProgram(const ProgramInput &input);

std::string cacheKey(const std::string &programHash, const std::string &kernel, const Variant &variant);

/// Remarks are left out.
std::string toCacheEntry(const Compiled &compiled);
std::optional<Compiled> fromCacheEntry(std::string_view entry);

} // namespace weft::jit
