#include "test/unit/builtins/Exactly.h"

#include <gtest/gtest.h>

#include <format>

namespace weft::test {

void expectExactly(const Operation &operation, const Reference &reference, size_t count) {
  const std::vector<Column> arguments = sampleArguments(operation.inputs, count), results = operation.run(arguments);
  size_t checked = 0;
  for (size_t index = 0; index < results.front().size(); ++index) {
    Column row;
    for (const Column &column : arguments) row.push_back(column[index]);
    const std::optional<Column> expected = reference(row);
    if (!expected) continue;
    ++checked;
    for (size_t output = 0; output < results.size(); ++output) {
      const ValueType type = operation.outputs[output];
      const uint64_t wanted = truncated(type, (*expected)[output]);
      if (areSame(type, results[output][index], wanted)) continue;
      FAIL() << operation.decorations << operation.body << " of " << operation.inputs.front().name()
             << std::format(" {::x}: output {} is {:x}, not {:x}", row, output, results[output][index], wanted);
    }
  }
  EXPECT_GT(checked, count / 10) << operation.body;
}

} // namespace weft::test
