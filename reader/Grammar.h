#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace weft::reader {

// Op, Decoration, StorageClass and the like, from SPIRV-Headers' grammar and grammar-additions.json.
#include "Enumerations.inc"

struct InstructionGrammar {
  uint32_t number;
  const char *name;
  /// A letter for each operand after the result: `i` for an id, `s` for the id of a scope or of memory semantics, and
  /// `l` for a literal or an enumerant. A capital may be absent, and one followed by `*` comes any number of times.
  const char *operands;
  const char *capabilities; ///< Those of which a module declares one to use it, separated by spaces.
  bool hasType;
  bool hasResult;
  bool isAddition; ///< SPIRV-Tools may not know it.
};

struct Enumerant {
  const char *kind;
  const char *name;
  uint32_t value;
  bool isAddition; ///< SPIRV-Tools may not know it.
};

std::span<const InstructionGrammar> coreInstructions();
std::span<const InstructionGrammar> openclInstructions();
std::span<const Enumerant> enumerants();

/// The entry of one of the instruction tables above, or null.
const InstructionGrammar *findInstruction(std::span<const InstructionGrammar> table, uint32_t number);

/// The enumerant's name, or its number if the grammar has none.
std::string enumerantName(std::string_view kind, uint32_t value);

template <class Enumeration> std::string nameOf(Enumeration value) {
  return enumerantName(kindName(value), static_cast<uint32_t>(value));
}

} // namespace weft::reader
