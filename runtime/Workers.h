#pragma once

#include <functional>

namespace weft::runtime {

/// Runs a task on one of TBB's workers, some time from now. Returns false if there is no thread to be had.
bool startOnWorker(const std::function<void()> &task) noexcept;

} // namespace weft::runtime
