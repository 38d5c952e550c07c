#pragma once

#include "Results.h"

namespace spirv_run {

/// Compares, prints and saves the buffers as the command asks. `json` has what else is to be reported, and `isRight`
/// says whether all is well so far. `unasked` is printed if the command asks for nothing; by default, what has changed.
Status conclude(const Invocation &invocation, const Results &results, const Json &json = Json::object(),
                bool isRight = true, const std::optional<std::string> &unasked = std::nullopt);

} // namespace spirv_run
