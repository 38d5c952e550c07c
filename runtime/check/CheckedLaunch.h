#pragma once

#include "runtime/Kernel.h"
#include "weft/Finding.h"

namespace weft::runtime::check {

/// Runs a valid launch with checks, one group after another on the calling thread, so that its findings are always the
/// same.
std::vector<Finding> runChecked(const Kernel &kernel, const Range &range);

/// Does the same, and writes to standard error the findings that this process has not had yet.
void runAndReport(const Kernel &kernel, const Range &range);

} // namespace weft::runtime::check
