#pragma once

#include "devices/Instance.h"

namespace spirv_run {

/// Runs through the C++ API. Until it is prepared for timing, its arrays are in GuardedMemory.
/// `isScalar` takes the reference path, whatever the command's width.
std::unique_ptr<Instance> instantiateOnWeft(const Invocation &invocation, bool isScalar);

/// Its launches are checked, and leave their findings in `findings`.
std::unique_ptr<Instance> instantiateWithChecks(const Invocation &invocation, std::vector<weft::Finding> &findings);

} // namespace spirv_run
