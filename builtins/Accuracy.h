#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string_view>

namespace weft::builtins {

/// The ways to compute a function that is not exact, fastest first.
enum class Implementation {
  Native,   ///< `native<Name>` of lane/Native.cpp, in float.
  Standard, ///< `<name>` of lane/, which meets OpenCL's limit.
  InDouble, ///< The standard one for double, rounded to float or half.
  Precise,  ///< `precise<Name>` of lane/Precise.cpp, in double.
};

/// Bounds on a function's error in ULP, at every CPU level. The accuracy tests hold each implementation to its bound.
struct Accuracy {
  static constexpr double none = std::numeric_limits<double>::infinity();
  /// That of a result computed in a wider type: half goes through float.
  static constexpr double roundedFromWider = 0.51;

  std::string_view function;
  double inFloat;
  double inDouble;
  double precise = none;
  double native = none;
};

std::span<const Accuracy> accuracies();

/// Null for a function that is exact or correctly rounded.
const Accuracy *findAccuracy(std::string_view function);

/// The fastest implementation whose error, for a type of `bits` bits, is at most `maxError` ULP.
std::optional<Implementation> fastestWithin(const Accuracy &accuracy, unsigned bits, double maxError);

} // namespace weft::builtins
