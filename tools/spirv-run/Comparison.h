#pragma once

#include "Array.h"

namespace spirv_run {

/// An element matches if it is within `ulp` steps of the expected one, or within `absolute + relative * |expected|`.
/// NaN matches NaN, and the two zeros match each other.
struct Tolerance {
  double ulp = 0;
  double relative = 0;
  double absolute = 0;
};

struct Difference {
  uint64_t index = 0;
  Number actual = 0;
  Number expected = 0;
  Number error = 0; ///< Infinite where one of the two is NaN.
  Number ulp = 0;   ///< The steps from one representable value to the next that lie between them.
};

struct Comparison {
  ArrayType type;
  uint64_t mismatches = 0;
  std::vector<Difference> first; ///< A few of them.
  Difference worst;
};

/// The two have the same size in bytes, and both are read as `expected`'s type.
Comparison compare(const Array &actual, const Array &expected, const Tolerance &tolerance);

/// Lines that tell of the mismatches in the array `name`.
std::string format(const std::string &name, const Comparison &comparison);

} // namespace spirv_run
