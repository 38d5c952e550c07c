#pragma once

#include <cstdint>

namespace weft::abi {

/// One component of one argument of a kernel's printf. A vector takes a record for each component.
struct PrintfRecord {
  enum class Kind : uint8_t { Integer, Float, Pointer };

  uint64_t value; ///< An integer with zeros above it, the bits of a double, or an address.
  Kind kind;
  uint8_t bits;       ///< The size of the component in the kernel.
  uint8_t components; ///< Of the argument.
};

/// The name under which generated code calls weft::printFromKernel.
inline constexpr char printfFunctionName[] = "weft.printf";

/// Likewise for weft::failAssertionFromKernel.
inline constexpr char assertionFunctionName[] = "weft.assertion";

} // namespace weft::abi
