#pragma once

#include "weft/Types.h"

#include <string_view>

namespace spirv_run {

/// Holds every value of every element type exactly.
using Number = long double;

/// One of `i8` to `i64`, `u8` to `u64`, `f16`, `f32` and `f64`.
struct ElementType {
  /// The letters are also NumPy's.
  enum class Kind : char { Signed = 'i', Unsigned = 'u', Float = 'f' };

  Kind kind = Kind::Unsigned;
  unsigned size = 1;

  static std::optional<ElementType> named(std::string_view name);

  /// What holds a component of a kernel's type. An integer counts as signed.
  static std::optional<ElementType> of(const weft::Type &type);

  std::string name() const;
  bool isFloat() const { return kind == Kind::Float; }

  /// Whether the two differ at most in sign, which SPIR-V's types don't have.
  bool isLike(ElementType other) const { return size == other.size && isFloat() == other.isFloat(); }
  bool operator==(const ElementType &) const = default;

  Number load(const std::byte *element) const;

  /// Rounds to nearest for a float, and wraps for an integer.
  void store(Number value, std::byte *element) const;

  /// Throws unless the text is a value of this type. An integer in hexadecimal is a pattern of bits. So is any
  /// integer if `isSignless`, and may then be anything from the lowest signed value to the highest unsigned one.
  Number parse(std::string_view text, bool isSignless = false) const;

  /// Text that `parse` reads back as the same value.
  std::string format(Number value) const;
};

} // namespace spirv_run
