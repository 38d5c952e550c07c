#include "builtins/Accuracy.h"

#include <algorithm>

namespace weft::builtins {
namespace {

constexpr double none = Accuracy::none;

// clang-format off
constexpr Accuracy table[] = {
    //          float double precise native
    {"acos",    2,    2,     1},
    {"acosh",   3,    3,     1},
    {"acospi",  3,    3},
    {"asin",    3,    3,     1},
    {"asinh",   2.5,  3,     1},
    {"asinpi",  5,    4.5},
    {"atan",    3,    3.5,   1},
    {"atan2",   2.5,  3.5,   1},
    {"atan2pi", 3.5,  4},
    {"atanh",   3,    3,     1},
    {"atanpi",  3.5,  4.5},
    {"cbrt",    1.5,  1.5,   1},
    {"cos",     2,    2,     1},
    {"cosh",    3,    2,     1},
    {"cospi",   4,    4},
    {"erf",     7.5,  6,     1},
    {"erfc",    13.5, 11.5},
    {"exp",     1.5,  1.5,   1,      256},
    {"exp10",   2,    1.5,   1,      256},
    {"exp2",    1.5,  1.5,   1,      64},
    {"expm1",   2,    2.5,   1},
    {"hypot",   2,    2,     1},
    {"lgamma",  none, none},
    {"log",     1.5,  2,     1,      256},
    {"log10",   3,    2.5,   1,      256},
    {"log1p",   2,    2,     1},
    {"log2",    2.5,  2,     1,      256},
    {"pow",     4,    7,     1,      512},
    {"pown",    3.5,  7},
    {"powr",    4,    7},
    {"rootn",   2,    2},
    {"rsqrt",   2,    2,     1},
    {"sin",     2,    2,     1},
    {"sinh",    2.5,  3,     1},
    {"sinpi",   3.5,  3.5},
    {"tan",     4,    4,     1},
    {"tanh",    3.5,  3,     1},
    {"tanpi",   5,    4.5},
    {"tgamma",  8,    8},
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
