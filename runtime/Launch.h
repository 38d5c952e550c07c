#pragma once

#include "runtime/Variants.h"

namespace weft::runtime {

/// Runs a kernel over a range that has been checked and is not empty, with whatever compiles that takes.
void runLaunch(Variants &variants, const Range &range, const Arguments &arguments, Leader &leader);

/// Does the same if the launch should take less than `patience`, and if so returns what it took.
std::optional<Duration> runLaunchIfQuick(Variants &variants, const Range &range, const Arguments &arguments,
                                         Leader &leader, Duration patience);

} // namespace weft::runtime
