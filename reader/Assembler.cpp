#include "reader/Assembler.h"

#include "reader/Grammar.h"
#include "reader/SpirvTools.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace weft::reader {
namespace {

using Tokens = llvm::SmallVector<std::string, 8>;

/// Takes the tokens up to the next line break that is outside a string, and drops the comment.
Tokens takeLine(llvm::StringRef &text) {
  Tokens tokens;
  while (true) {
    text = text.ltrim(" \t\r");
    if (text.starts_with(";")) text = text.substr(text.find('\n'));
    if (text.empty() || text.consume_front("\n")) return tokens;
    size_t end = 0;
    for (bool quoted = false; end < text.size(); ++end) {
      if (text[end] == '\\')
        ++end;
      else if (text[end] == '"')
        quoted = !quoted;
      else if (!quoted && llvm::StringRef(" \t\r\n;").contains(text[end]))
        break;
    }
    tokens.push_back(text.take_front(end).str());
    text = text.substr(end);
  }
}

std::string rawWord(uint32_t word) { return "!" + std::to_string(word); }

/// Spells what SPIRV-Tools may not know as raw words.
///
///   %p = OpTypeUntypedPointerKHR CrossWorkgroup    =>    OpNop !201025 %p !5
class Respeller {
public:
  Respeller() {
    for (const InstructionGrammar &instruction : coreInstructions())
      if (instruction.isAddition) addedInstructions[instruction.name] = &instruction;
    for (const Enumerant &enumerant : enumerants()) {
      if (enumerant.isAddition) addedEnumerants[enumerant.name] = enumerant.value;
      if (enumerant.kind == kindName(StorageClass())) storageClasses[enumerant.name] = enumerant.value;
    }
  }

  void respell(Tokens &line) const {
    replace(line, addedEnumerants);
    const size_t opcodeIndex = line.size() > 2 && line[1] == "=" ? 2 : 0;
    const InstructionGrammar *grammar = line.empty() ? nullptr : addedInstructions.lookup(line[opcodeIndex]);
    if (grammar) {
      replace(line, storageClasses);
      Tokens operands(line.begin() + opcodeIndex + 1, line.end());
      if (opcodeIndex != 0) operands.insert(operands.begin() + (grammar->hasType && !operands.empty()), line.front());
      line = {"OpNop", rawWord((operands.size() + 1) << 16 | grammar->number)};
      line.append(operands);
    }
  }

private:
  static void replace(Tokens &line, const llvm::StringMap<uint32_t> &values) {
    for (std::string &token : line)
      if (const auto found = values.find(token); found != values.end()) token = rawWord(found->second);
  }

  llvm::StringMap<const InstructionGrammar *> addedInstructions;
  llvm::StringMap<uint32_t> addedEnumerants;
  llvm::StringMap<uint32_t> storageClasses;
};

/// The text as SPIRV-Tools takes it, line for line.
std::string normalize(llvm::StringRef text) {
  const Respeller respeller;
  std::string result;
  text.consume_front("\xEF\xBB\xBF");
  while (!text.empty()) {
    Tokens line = takeLine(text);
    respeller.respell(line);
    result += llvm::join(line, " ") + "\n";
  }
  return result;
}

} // namespace

std::vector<uint32_t> assemble(std::string_view text, std::string &problem) {
  const std::string normalized = normalize(text);
  spv_binary binary = nullptr;
  spv_diagnostic diagnostic = nullptr;
  spvTextToBinaryWithOptions(makeToolsContext().get(), normalized.data(), normalized.size(),
                             SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, &binary, &diagnostic);
  const ToolsObject<spv_binary> binaryOwner(binary, spvBinaryDestroy);
  const ToolsObject<spv_diagnostic> diagnosticOwner(diagnostic, spvDiagnosticDestroy);
  if (binary) return {binary->code, binary->code + binary->wordCount};
  if (diagnostic) {
    constexpr size_t longestMessage = 200; // The message quotes a token, which in a stray file can be all of it.
    problem = "line " + std::to_string(diagnostic->position.line + 1) + ": ";
    for (const char character : llvm::StringRef(diagnostic->error).take_front(longestMessage))
      problem += llvm::isPrint(character) ? character : '?';
  }
  return {};
}

} // namespace weft::reader
