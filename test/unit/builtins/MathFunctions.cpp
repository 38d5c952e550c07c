#include "test/unit/builtins/MathFunctions.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace weft::test {
namespace {

using Second = MathFunction::Second;
constexpr Wide pi = std::numbers::pi_v<Wide>;

/// Folds the argument exactly into [-1/2, 1/2].
Wide sinpi(Wide x) {
  const Wide turn = std::remainder(x, 2.0L), folded = std::abs(turn) > 0.5L ? std::copysign(1.0L, turn) - turn : turn;
  return folded == 0 ? std::copysign(0.0L, x) : std::sin(pi * folded);
}

Wide cospi(Wide x) { return std::sin(pi * (0.5L - std::abs(std::remainder(x, 2.0L)))); }

Wide powr(Wide x, Wide y) {
  const bool isUndefined =
      x < 0 || std::isnan(x) || std::isnan(y) || (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && std::isinf(y));
  return isUndefined ? NAN : std::pow(std::abs(x), y);
}

Wide rootn(Wide x, Wide n) {
  const bool isOdd = std::fmod(n, 2.0L) != 0;
  if (n == 0 || (x < 0 && !isOdd)) return NAN;
  return std::copysign(std::pow(std::abs(x), 1 / n), isOdd ? x : 1);
}

template <Wide (*Function)(Wide)> Wide unary(Wide x, Wide) { return Function(x); }
template <Wide (*Function)(Wide)> Wide inHalfTurns(Wide x, Wide) { return Function(x) / pi; }

constexpr MathFunction table[] = {
    {"acos", 4, 2, unary<acosl>},
    {"acosh", 4, 2, unary<acoshl>},
    {"acospi", 5, 2, inHalfTurns<acosl>},
    {"asin", 4, 2, unary<asinl>},
    {"asinh", 4, 2, unary<asinhl>},
    {"asinpi", 5, 2, inHalfTurns<asinl>},
    {"atan", 5, 2, unary<atanl>},
    {"atan2", 6, 2, atan2l, Second::Real},
    {"atan2pi", 6, 2, [](Wide y, Wide x) { return std::atan2(y, x) / pi; }, Second::Real},
    {"atanh", 5, 2, unary<atanhl>},
    {"atanpi", 5, 2, inHalfTurns<atanl>},
    {"cbrt", 2, 2, unary<cbrtl>},
    {"cos", 4, 2, unary<cosl>},
    {"cosh", 4, 2, unary<coshl>},
    {"cospi", 4, 2, unary<cospi>},
    {"erf", 16, 4, unary<erfl>},
    {"erfc", 16, 4, unary<erfcl>},
    {"exp", 3, 2, unary<expl>},
    {"exp10", 3, 2, unary<exp10l>},
    {"exp2", 3, 2, unary<exp2l>},
    {"expm1", 3, 2, unary<expm1l>},
    {"hypot", 4, 2, hypotl, Second::Real},
    {"log", 3, 2, unary<logl>},
    {"log10", 3, 2, unary<log10l>},
    {"log1p", 2, 2, unary<log1pl>},
    {"log2", 3, 2, unary<log2l>},
    {"pow", 16, 4, powl, Second::Real},
    {"pown", 16, 4, powl, Second::Integer},
    {"powr", 16, 4, powr, Second::Real},
    {"rootn", 16, 4, rootn, Second::Integer},
    {"rsqrt", 2, 1, [](Wide x, Wide) { return 1 / std::sqrt(x); }},
    {"sin", 4, 2, unary<sinl>},
    {"sinh", 4, 2, unary<sinhl>},
    {"sinpi", 4, 2, unary<sinpi>},
    {"tan", 5, 2.5, unary<tanl>},
    {"tanh", 5, 2, unary<tanhl>},
    {"tanpi", 6, 2, [](Wide x, Wide) { return sinpi(x) / cospi(x); }},
    {"tgamma", 16, 4, unary<tgammal>},
};

Wide valueOf(ValueType type, uint64_t bits) { return type.kind == 'f' ? decode(type, bits) : signedValue(type, bits); }

/// Random exponents nearly always overflow or underflow. These spread the powers over the whole range.
void aimExponents(const Operation &operation, std::vector<Column> &arguments, size_t count) {
  const ValueType type = operation.inputs[0], exponentType = operation.inputs[1];
  Random random(count);
  std::uniform_real_distribution<double> resultExponent(-largestExponentOf(type) - precisionOf(type),
                                                        largestExponentOf(type) + 1);
  for (size_t row = arguments[0].size() - count; row < arguments[0].size(); row += 2) {
    const Wide y = resultExponent(random) / std::log2(std::abs(decode(type, arguments[0][row])));
    if (exponentType.kind == 'f')
      arguments[1][row] = encode(type, row % 8 < 2 ? std::rint(y) : y);
    else if (std::abs(y) < 0x1p31)
      arguments[1][row] = truncated(i32, static_cast<int64_t>(y));
  }
}

std::vector<Column> argumentsFor(const MathFunction &function, const Operation &operation, size_t count) {
  if (operation.inputs.size() == 1 && operation.inputs[0].bits == 16) {
    Column all(1 << 16);
    std::ranges::iota(all, 0);
    return {all};
  }
  std::vector<Column> arguments = sampleArguments(operation.inputs, count);
  if (std::string_view(function.name).starts_with("pow")) aimExponents(operation, arguments, count);
  return arguments;
}

/// C99's Annex F and OpenCL fix the results at zeros, infinities and poles, and those of 1 to any power.
bool isPrescribed(Wide x, Wide y, Wide exact) {
  const auto isSpecial = [](Wide value) { return value == 0 || std::isinf(value); };
  return isSpecial(x) || isSpecial(y) || isSpecial(exact) || (x == 1 && exact == 1);
}

} // namespace

std::span<const MathFunction> mathFunctions() { return table; }

Operation MathFunction::operation(ValueType type, const std::string &prefix) const {
  std::vector<ValueType> inputs = {type};
  if (second != Second::None) inputs.push_back(second == Second::Real ? type : type.integer(32));
  return Operation::extended(prefix + name, {type}, inputs);
}

std::ostream &operator<<(std::ostream &stream, const WorstError &error) {
  return stream << error.ulp << " ULP at " << std::hexfloat << double(error.x) << ", " << double(error.y) << ", giving "
                << double(error.result) << std::defaultfloat;
}

WorstError measureError(const MathFunction &function, const Operation &operation, size_t count, bool isStrict) {
  const ValueType type = operation.outputs.front();
  const std::vector<Column> arguments = argumentsFor(function, operation, count);
  const Column results = operation.run(arguments).front();

  WorstError worst;
  for (size_t row = 0; row < results.size(); ++row) {
    const Wide x = decode(type, arguments[0][row]), result = decode(type, results[row]);
    const Wide y = arguments.size() > 1 ? valueOf(operation.inputs[1], arguments[1][row]) : 1;
    const Wide exact = function.reference(x, y);
    const bool breaksRule = isStrict && isPrescribed(x, y, exact) && !areSame(type, results[row], encode(type, exact));
    const double ulp = breaksRule ? INFINITY : errorInUlp(type, result, exact);
    if (ulp > worst.ulp) worst = {ulp, x, y, result};
  }
  return worst;
}

} // namespace weft::test
