#include "test/unit/builtins/Exactly.h"

#include <gtest/gtest.h>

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
      std::ostringstream message;
      for (const uint64_t argument : row) message << ' ' << std::hex << argument;
      FAIL() << operation.decorations << operation.body << " of " << operation.inputs.front().name() << message.str()
             << ": output " << output << " is " << std::hex << results[output][index] << ", not " << wanted;
    }
  }
  EXPECT_GT(checked, count / 10) << operation.body;
}

} // namespace weft::test
