#include "ir/Mangling.h"

#include <bit>

using namespace llvm;

namespace weft::ir {
namespace {

constexpr std::pair<StringLiteral, MangledType> scalars[] = {
    {"c", {false, false, 1}}, {"a", {false, false, 1}}, {"h", {true, false, 1}}, {"s", {false, false, 2}},
    {"t", {true, false, 2}},  {"i", {false, false, 4}}, {"j", {true, false, 4}}, {"l", {false, false, 8}},
    {"m", {true, false, 8}},  {"Dh", {false, true, 2}}, {"f", {false, true, 4}}, {"d", {false, true, 8}},
};

StringRef takeIdentifier(StringRef &text) {
  size_t length = 0;
  if (text.consumeInteger(10, length)) return "";
  const StringRef identifier = text.take_front(length);
  text = text.substr(length);
  return identifier;
}

MangledType takeType(StringRef &text) {
  unsigned addressSpace = 0, components = 1;
  for (text = text.ltrim("PVK"); text.consume_front("U"); text = text.ltrim("PVK"))
    if (StringRef qualifier = takeIdentifier(text); qualifier.consume_front("AS"))
      qualifier.consumeInteger(10, addressSpace);
  if (text.consume_front("Dv") && !text.consumeInteger(10, components)) text.consume_front("_");
  for (const auto &[code, scalar] : scalars)
    if (text.consume_front(code))
      return {scalar.isUnsigned, scalar.isFloating, scalar.bytes * std::bit_ceil(components & 0xff), addressSpace};
  return {};
}

} // namespace

Demangled demangle(StringRef symbol) {
  if (!symbol.consume_front("_Z")) return {symbol};
  const StringRef name = takeIdentifier(symbol);
  const MangledType first = takeType(symbol);
  return {name, {first, symbol.starts_with("S_") ? first : takeType(symbol)}};
}

} // namespace weft::ir
