#pragma once

#include "Array.h"

namespace spirv_run {

/// An array, and how its type came about.
struct Contents {
  Array array;
  bool isRaw = false; ///< It is a file's bytes, which have no type of their own.
};

/// What generated and literal contents depend on besides their text.
struct Generation {
  uint64_t seed = 0;
  unsigned stream = 0;     ///< The parameter's index, so that two random buffers differ.
  bool isSignless = false; ///< See ElementType::parse.
};

/// Makes an array from the text after an `=`: `@FILE`, `iota`, `random`, `random:LOW:HIGH`, one value or a list.
/// Only a .npy file can do without a type. Where it has one too, the two must agree in element type and count.
Contents makeContents(std::string_view text, const std::optional<ArrayType> &type, const Generation &generation);

} // namespace spirv_run
