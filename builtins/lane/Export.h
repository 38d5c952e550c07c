#pragma once

// A function template becomes the symbols `weft.<name>.f32` and `weft.<name>.f64`, with all that it calls inlined.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
#define WEFT_EXPORT_VERSION(name, Type, suffix, parameters, arguments)                                                 \
  namespace exported::suffix {                                                                                         \
  using Real = Type;                                                                                                   \
  auto name parameters->decltype(lane::name arguments) __asm__("weft." #name "." #suffix);                             \
  auto name parameters->decltype(lane::name arguments) { return lane::name arguments; }                                \
  }

#define WEFT_EXPORT_FLOAT(name, parameters, arguments) WEFT_EXPORT_VERSION(name, float, f32, parameters, arguments)
#define WEFT_EXPORT_DOUBLE(name, parameters, arguments) WEFT_EXPORT_VERSION(name, double, f64, parameters, arguments)
#define WEFT_EXPORT(name, parameters, arguments)                                                                       \
  WEFT_EXPORT_FLOAT(name, parameters, arguments) WEFT_EXPORT_DOUBLE(name, parameters, arguments)
// NOLINTEND(bugprone-macro-parentheses)

#define WEFT_EXPORT_UNARY(name) WEFT_EXPORT(name, (Real x), (x))
#define WEFT_EXPORT_BINARY(name) WEFT_EXPORT(name, (Real x, Real y), (x, y))
#define WEFT_EXPORT_WITH_INTEGER(name) WEFT_EXPORT(name, (Real x, int n), (x, n))
