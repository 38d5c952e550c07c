#include "reader/Grammar.h"

#include <algorithm>

namespace weft::reader {
namespace {
#include "GrammarTables.inc"
} // namespace

std::span<const InstructionGrammar> coreInstructions() { return coreTable; }
std::span<const InstructionGrammar> openclInstructions() { return openclTable; }
std::span<const Enumerant> enumerants() { return enumerantTable; }

const InstructionGrammar *findInstruction(std::span<const InstructionGrammar> table, uint32_t number) {
  const auto found = std::ranges::lower_bound(table, number, {}, &InstructionGrammar::number);
  return found != table.end() && found->number == number ? &*found : nullptr;
}

std::string enumerantName(std::string_view kind, uint32_t value) {
  for (const Enumerant &enumerant : enumerantTable)
    if (enumerant.value == value && enumerant.kind == kind) return enumerant.name;
  return std::to_string(value);
}

} // namespace weft::reader
