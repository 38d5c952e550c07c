#pragma once

#include "test/unit/builtins/Numbers.h"

#include <span>

namespace weft::test {

/// One of OpenCL.std's functions that are not exact.
struct MathFunction {
  enum class Second { None, Real, Integer };

  const char *name;
  double limit; ///< The full profile's, in ULP, for float and double.
  double limitInHalf;
  Wide (*reference)(Wide x, Wide y);
  Second second = Second::None;

  Operation operation(ValueType type, const std::string &prefix = "") const;
};

std::span<const MathFunction> mathFunctions();

struct WorstError {
  double ulp = 0;
  Wide x = 0, y = 0, result = 0;
};

std::ostream &operator<<(std::ostream &stream, const WorstError &error);

/// Runs the operation on special values and `count` seeded arguments, or on all halves. Where the specification
/// prescribes a result, any other counts as infinitely wrong, if `isStrict`.
WorstError measureError(const MathFunction &function, const Operation &operation, size_t count, bool isStrict = true);

} // namespace weft::test
