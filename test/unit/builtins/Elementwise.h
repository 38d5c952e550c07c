#pragma once

#include "weft/Kernel.h"
#include "weft/Queue.h"

#include <cstdint>
#include <string>
#include <vector>

namespace weft::test {

/// A scalar or vector type. Its name in a kernel's assembly is `%f32`, `%i8`, `%f16x3` and so on.
struct ValueType {
  char kind; ///< 'f' or 'i'
  unsigned bits;
  unsigned components = 1;

  std::string name() const;
  ValueType times(unsigned count) const { return {kind, bits, count}; }
  /// An integer type of the same shape.
  ValueType integer(unsigned width) const { return {'i', width, components}; }
};

inline constexpr ValueType f16{'f', 16}, f32{'f', 32}, f64{'f', 64}, i8{'i', 8}, i16{'i', 16}, i32{'i', 32},
    i64{'i', 64};

/// The bits of values, a word for each component.
using Column = std::vector<uint64_t>;

/// A kernel in which each work-item loads `%x0`, `%x1`... from the inputs, and writes `stored` to the first output.
struct Operation {
  std::vector<ValueType> outputs; ///< `%place1` points to the work-item's element of a second one.
  std::vector<ValueType> inputs;
  std::string body;
  std::string decorations;
  std::string constants;
  std::string stored = "%result";

  /// One instruction that takes the inputs in order, and then the place for a second output.
  static Operation core(const std::string &opcode, std::vector<ValueType> outputs, std::vector<ValueType> inputs);
  static Operation extended(const std::string &name, std::vector<ValueType> outputs, std::vector<ValueType> inputs);

  /// Adds a decoration of the result.
  Operation with(const std::string &decoration) const;
  Operation withMaxError(float ulp) const;

  std::string assembly() const;
  Kernel compile(unsigned width = 0) const;

  /// Runs it vectorized, and returns the outputs. Fails the test unless width 1 gives the same bits, NaNs aside.
  std::vector<Column> run(const std::vector<Column> &arguments) const;
};

} // namespace weft::test
