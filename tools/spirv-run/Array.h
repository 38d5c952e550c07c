#pragma once

#include "ElementType.h"

#include <span>

namespace spirv_run {

/// As in `512x512xf32`: the extents, slowest first, and what the elements are.
struct ArrayType {
  std::vector<uint64_t> shape;
  ElementType element;

  static std::optional<ArrayType> parse(std::string_view text);
  std::string name() const;

  /// Both throw for an array larger than the machine's memory.
  uint64_t count() const;
  uint64_t bytes() const { return count() * element.size; }

  /// As "[2,3]".
  std::string subscript(uint64_t index) const;
};

/// Elements in C's order and the host's byte order.
struct Array {
  /// Zeroed.
  explicit Array(ArrayType type = {}) : type(std::move(type)), bytes(this->type.bytes()) {}

  size_t size() const { return bytes.size() / type.element.size; }
  Number operator[](size_t index) const { return type.element.load(&bytes[index * type.element.size]); }
  void set(size_t index, Number value) { type.element.store(value, &bytes[index * type.element.size]); }

  ArrayType type;
  std::vector<std::byte> bytes;
};

/// As "y:4xf32 = 1, 2, 3, 4", with a line for each row if there are several. If `isElided`, long rows and long runs of
/// rows show only their ends.
std::string format(const std::string &name, const Array &array, bool isElided);

} // namespace spirv_run
