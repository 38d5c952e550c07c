#pragma once

#include <functional>

namespace weft::jit {

/// Runs `work` to its end on a thread with a large stack and the default floating-point state, and passes on what it
/// throws. LLVM recurses as deep as its input is nested, and the caller's stack may be small.
void runOnCompilerThread(const std::function<void()> &work);

} // namespace weft::jit
