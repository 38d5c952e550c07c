#include "builtins/Accuracy.h"

#include <algorithm>

namespace weft::builtins {
namespace {

constexpr double none = Accuracy::none;

// clang-format off
constexpr Accuracy table[] = {
    //          float double precise native
    {"acos",    4,    4,     1},
    {"acosh",   4,    4,     1},
    {"acospi",  5,    5},
    {"asin",    4,    4,     1},
    {"asinh",   4,    4,     1},
    {"asinpi",  5,    5},
    {"atan",    5,    5,     1},
    {"atan2",   6,    6,     1},
    {"atan2pi", 6,    6},
    {"atanh",   5,    5,     1},
    {"atanpi",  5,    5},
    {"cbrt",    2,    2,     1},
    {"cos",     4,    4,     1},
    {"cosh",    4,    4,     1},
    {"cospi",   4,    4},
    {"erf",     16,   16,    1},
    {"erfc",    16,   16},
    {"exp",     3,    3,     1,      256},
    {"exp10",   3,    3,     1,      256},
    {"exp2",    3,    3,     1,      64},
    {"expm1",   3,    3,     1},
    {"hypot",   4,    4,     1},
    {"lgamma",  none, none},
    {"log",     3,    3,     1,      256},
    {"log10",   3,    3,     1,      256},
    {"log1p",   2,    2,     1},
    {"log2",    3,    3,     1,      256},
    {"pow",     16,   16,    1,      512},
    {"pown",    16,   16},
    {"powr",    16,   16},
    {"rootn",   16,   16},
    {"rsqrt",   2,    2,     1},
    {"sin",     4,    4,     1},
    {"sinh",    4,    4,     1},
    {"sinpi",   4,    4},
    {"tan",     5,    5,     1},
    {"tanh",    5,    5,     1},
    {"tanpi",   6,    6},
    {"tgamma",  16,   16},
};
// clang-format on

} // namespace

std::span<const Accuracy> accuracies() { return table; }

const Accuracy *findAccuracy(std::string_view function) {
  const auto *found = std::ranges::find(table, function, &Accuracy::function);
  return found == std::end(table) ? nullptr : found;
}

std::optional<Implementation> fastestWithin(const Accuracy &accuracy, unsigned bits, double maxError) {
  if (bits == 64) {
    if (accuracy.inDouble <= maxError) return Implementation::Standard;
    return accuracy.precise <= maxError ? std::optional(Implementation::Precise) : std::nullopt;
  }
  if (bits == 32 && accuracy.native <= maxError) return Implementation::Native;
  if (bits == 32 && accuracy.inFloat <= maxError) return Implementation::Standard;
  if (accuracy.inDouble == none || maxError < Accuracy::roundedFromWider) return std::nullopt;
  return bits == 32 ? Implementation::InDouble : Implementation::Standard;
}

} // namespace weft::builtins
