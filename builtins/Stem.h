#pragma once

#include <optional>
#include <string_view>

namespace weft::builtins {

/// In the order of SPIR-V's FP Rounding Mode.
enum class Rounding { NearestEven, TowardZero, Upward, Downward };

/// What the name of a builtin's declaration says: `__spirv_ConvertFToU_sat_rte.i8.f32`.
struct Stem {
  std::string_view name; ///< `ConvertFToU`
  bool saturates = false;
  std::optional<Rounding> rounding;
};

/// Empty unless the function concerns one work-item alone, and so is this library's to lower.
std::optional<Stem> parseStem(std::string_view functionName);

} // namespace weft::builtins
