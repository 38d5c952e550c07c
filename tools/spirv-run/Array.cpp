#include "Array.h"

#include "Status.h"
#include "Text.h"

#include <algorithm>
#include <unistd.h>

namespace spirv_run {
namespace {

/// The items' texts, with "..." in place of all but the first and last `kept` if that saves much.
std::string joinEnds(uint64_t count, uint64_t kept, std::string_view separator, auto textAt) {
  std::string text;
  for (uint64_t index = 0; index < count; ++index) {
    if (index != 0) text += separator;
    const bool isGap = index == kept && count > 3 * kept;
    text += isGap ? "..." : textAt(index);
    if (isGap) index = count - kept - 1;
  }
  return text;
}

} // namespace

std::optional<ArrayType> ArrayType::parse(std::string_view text) {
  std::vector<std::string_view> parts = split(text, 'x');
  const auto element = ElementType::named(parts.back());
  if (!element) return std::nullopt;
  parts.pop_back();
  ArrayType type{.element = *element};
  for (const std::string_view part : parts) {
    const auto extent = parseCount(part);
    if (!extent) return std::nullopt;
    type.shape.push_back(*extent);
  }
  return type;
}

std::string ArrayType::name() const {
  return join(shape, "", [](uint64_t extent) { return std::to_string(extent) + 'x'; }) + element.name();
}

uint64_t ArrayType::count() const {
  static const uint64_t memory = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (std::ranges::contains(shape, 0)) return 0;
  uint64_t product = 1;
  for (const uint64_t extent : shape)
    if (__builtin_mul_overflow(product, extent, &product) || product > memory / element.size)
      refuse(name() + " is larger than this machine's memory");
  return product;
}

std::string ArrayType::subscript(uint64_t index) const {
  std::vector<std::string> positions(std::max<size_t>(shape.size(), 1), "0");
  for (size_t axis = shape.size(); axis-- > 0; index /= shape[axis])
    positions[axis] = std::to_string(index % shape[axis]);
  return '[' + join(positions, ",") + ']';
}

std::string format(const std::string &name, const Array &array, bool isElided) {
  const uint64_t count = array.size();
  const bool hasRows = array.type.shape.size() > 1 && count != 0;
  const uint64_t columns = hasRows ? array.type.shape.back() : count;
  const auto row = [&](uint64_t index) {
    return joinEnds(columns, isElided ? 6 : count, ", ",
                    [&](uint64_t column) { return array.type.element.format(array[index * columns + column]); });
  };
  const std::string heading = printable(name) + ':' + array.type.name();
  if (!hasRows) return heading + " = " + row(0) + '\n';
  return heading + " =\n  " + joinEnds(count / columns, isElided ? 3 : count, "\n  ", row) + '\n';
}

} // namespace spirv_run
