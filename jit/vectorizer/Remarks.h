#pragma once

#include "jit/Code.h"
#include "jit/vectorizer/Plan.h"

namespace weft::jit {

/// Says which tile a region got, and names each access and operation in it that is not done by whole vectors.
std::vector<Remark> describePlan(const Plan &plan, unsigned region);

} // namespace weft::jit
