#pragma once

#include "test/unit/builtins/Numbers.h"

#include <functional>
#include <optional>

namespace weft::test {

/// From the bits of one component of each input, gives those of each output. Empty where nothing is specified.
using Reference = std::function<std::optional<Column>(const Column &arguments)>;

/// Runs an operation that works component by component on special and seeded arguments, and expects just the
/// reference's bits. Any NaN stands for all.
void expectExactly(const Operation &operation, const Reference &reference, size_t count = 4000);

} // namespace weft::test
