#include "Comparison.h"

#include "Text.h"

#include <cmath>
#include <cstring>

namespace spirv_run {
namespace {

constexpr size_t differencesShown = 5;

/// The place of a float among all of its type's values, in order.
Number ordinal(ElementType type, const std::byte *element) {
  uint64_t bits = 0;
  std::memcpy(&bits, element, type.size);
  const uint64_t sign = uint64_t(1) << (8 * type.size - 1);
  return bits & sign ? -Number(bits - sign) : Number(bits);
}

Difference measure(ElementType type, const std::byte *actual, const std::byte *expected, uint64_t index) {
  Difference difference{index, type.load(actual), type.load(expected)};
  if (std::isnan(difference.actual) && std::isnan(difference.expected)) return difference;
  const bool areFinite = std::isfinite(difference.actual) && std::isfinite(difference.expected);
  difference.error = areFinite ? std::abs(difference.actual - difference.expected) : HUGE_VALL;
  difference.ulp =
      areFinite && type.isFloat() ? std::abs(ordinal(type, actual) - ordinal(type, expected)) : difference.error;
  return difference;
}

bool isTolerable(const Difference &difference, const Tolerance &tolerance) {
  if (std::isinf(difference.error)) return false;
  return difference.ulp <= tolerance.ulp ||
         difference.error <= tolerance.absolute + tolerance.relative * std::abs(difference.expected);
}

} // namespace

Comparison compare(const Array &actual, const Array &expected, const Tolerance &tolerance) {
  const ElementType type = expected.type.element;
  Comparison comparison{.type = expected.type};
  for (size_t index = 0; index < expected.size(); ++index) {
    const std::byte *have = &actual.bytes[index * type.size];
    const std::byte *want = &expected.bytes[index * type.size];
    if (std::memcmp(have, want, type.size) == 0) continue;
    const Difference difference = measure(type, have, want, index);
    if (isTolerable(difference, tolerance)) continue;
    if (comparison.mismatches++ < differencesShown) comparison.first.push_back(difference);
    if (difference.error > comparison.worst.error) comparison.worst = difference;
  }
  return comparison;
}

std::string format(const std::string &name, const Comparison &comparison) {
  const ElementType type = comparison.type.element;
  const auto describe = [&](const Difference &difference) {
    return name + comparison.type.subscript(difference.index) + " is " + type.format(difference.actual) +
           ", expected " + type.format(difference.expected);
  };
  std::string text = "mismatch in " + inQuotes(name) + ": " + std::to_string(comparison.mismatches) + " of " +
                     counted(comparison.type.count(), "element") + '\n';
  for (const Difference &difference : comparison.first) text += "  " + describe(difference) + '\n';

  const Difference &worst = comparison.worst;
  const ElementType count{ElementType::Kind::Unsigned, 8};
  text += "  worst: " + describe(worst);
  if (std::isfinite(worst.error))
    text += ", an error of " + (type.isFloat() ? type.format(worst.error) + " (" + count.format(worst.ulp) + " ULP)"
                                               : count.format(worst.error));
  return text + '\n';
}

} // namespace spirv_run
