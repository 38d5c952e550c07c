#pragma once

#include "runtime/Kernel.h"

namespace weft::runtime {

/// Throws the Error for what a work-item has reported.
[[noreturn]] void throwFault(abi::Fault fault);

/// Runs a kernel over a range that has been checked and is not empty, with whatever compiles that takes.
void runLaunch(Variants &variants, const Range &range, const Arguments &arguments, Leader &leader);

/// The same, or with checks if WEFT_CHECK asks for them. Those time nothing, so no launch then counts as quick.
void runLaunch(const Kernel &kernel, const Range &range, Leader &leader);

/// Runs it if the launch should take less than `patience`, and if so returns what it took.
std::optional<Duration> runLaunchIfQuick(Variants &variants, const Range &range, const Arguments &arguments,
                                         Leader &leader, Duration patience);

} // namespace weft::runtime
