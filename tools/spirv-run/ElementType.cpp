#include "ElementType.h"

#include "Status.h"
#include "Text.h"

#include <charconv>
#include <cmath>
#include <cstring>

namespace spirv_run {
namespace {

using Kind = ElementType::Kind;

/// Calls `visit` with a zero of the C++ type.
template <class One, class Two, class Four, class Eight> auto withSize(unsigned size, auto visit) {
  return size == 1 ? visit(One()) : size == 2 ? visit(Two()) : size == 4 ? visit(Four()) : visit(Eight());
}

auto withType(ElementType type, auto visit) {
  if (type.kind == Kind::Signed) return withSize<int8_t, int16_t, int32_t, int64_t>(type.size, visit);
  if (type.kind == Kind::Unsigned) return withSize<uint8_t, uint16_t, uint32_t, uint64_t>(type.size, visit);
  return withSize<_Float16, _Float16, float, double>(type.size, visit);
}

Number rounded(ElementType type, Number value) {
  std::array<std::byte, sizeof(uint64_t)> element{};
  type.store(value, element.data());
  return type.load(element.data());
}

[[noreturn]] void refuseValue(std::string_view text, const std::string &why) { refuse(inQuotes(text) + " is " + why); }

Number parseFloat(ElementType type, std::string_view text) {
  const std::string terminated(text);
  char *end = nullptr;
  errno = 0;
  const Number value = type.size == 4 ? std::strtof(terminated.c_str(), &end) : std::strtod(terminated.c_str(), &end);
  const bool isTooLarge = std::isinf(value) ? errno == ERANGE : std::isinf(rounded(type, value));
  if (text.empty() || *end != '\0') refuseValue(text, "not a number of type " + type.name());
  if (isTooLarge) refuseValue(text, "out of range for " + type.name());
  return rounded(type, value);
}

Number parseInteger(ElementType type, std::string_view text, bool isSignless) {
  const bool isNegative = text.starts_with('-');
  const std::string_view digits = text.substr(isNegative || text.starts_with('+'));
  const std::optional<uint64_t> magnitude = parseCount(digits);
  if (!magnitude) refuseValue(text, "not an integer of type " + type.name());

  const Number value = isNegative ? -Number(*magnitude) : Number(*magnitude);
  const Number half = std::ldexp(1.0L, 8 * type.size - 1);
  const bool isPattern = isSignless || digits.starts_with("0x");
  const Number lowest = isPattern || type.kind == Kind::Signed ? -half : 0;
  const Number end = isPattern || type.kind == Kind::Unsigned ? 2 * half : half;
  if (value < lowest || value >= end) refuseValue(text, "out of range for " + type.name());
  return rounded(type, value);
}

std::string toText(auto... valueAndFormat) {
  std::array<char, 32> text{};
  return {text.begin(), std::to_chars(text.begin(), text.end(), valueAndFormat...).ptr};
}

} // namespace

std::optional<ElementType> ElementType::named(std::string_view name) {
  for (const Kind kind : {Kind::Signed, Kind::Unsigned, Kind::Float})
    for (const unsigned size : {1, 2, 4, 8})
      if (const ElementType type{kind, size}; type.name() == name && name != "f8") return type;
  return std::nullopt;
}

std::optional<ElementType> ElementType::of(const weft::Type &type) {
  if (type.kind == weft::Type::Kind::Bool) return ElementType{};
  return named(weft::Type{type.kind, type.bits}.name());
}

std::string ElementType::name() const { return static_cast<char>(kind) + std::to_string(8 * size); }

Number ElementType::load(const std::byte *element) const {
  return withType(*this, [&](auto value) {
    std::memcpy(&value, element, sizeof value);
    return static_cast<Number>(value);
  });
}

void ElementType::store(Number value, std::byte *element) const {
  withType(*this, [&]<class Value>(Value converted) {
    if constexpr (std::is_integral_v<Value>)
      converted = value < 0 ? static_cast<Value>(static_cast<int64_t>(value)) : Value(static_cast<uint64_t>(value));
    else
      converted = static_cast<Value>(value);
    std::memcpy(element, &converted, sizeof converted);
  });
}

Number ElementType::parse(std::string_view text, bool isSignless) const {
  return isFloat() ? parseFloat(*this, text) : parseInteger(*this, text, isSignless);
}

std::string ElementType::format(Number value) const {
  if (kind == Kind::Signed) return toText(static_cast<int64_t>(value));
  if (kind == Kind::Unsigned) return toText(static_cast<uint64_t>(value));
  if (std::isnan(value)) return "nan";
  if (size == 2) return toText(static_cast<float>(value), std::chars_format::general, 5);
  if (value == std::trunc(value) && std::abs(value) < 1e7)
    return toText(static_cast<double>(value), std::chars_format::fixed);
  return size == 4 ? toText(static_cast<float>(value)) : toText(static_cast<double>(value));
}

} // namespace spirv_run
