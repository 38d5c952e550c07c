#pragma once

#include "jit/Code.h"
#include "jit/vectorizer/Plan.h"

namespace weft::jit {

/// Says which tile a region got and how its loops nest. Then it names each access and operation that is not done by
/// whole vectors, with the reason, in the order of their lines.
std::vector<Remark> describePlan(const Plan &plan, unsigned region);

} // namespace weft::jit
