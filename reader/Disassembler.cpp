#include "reader/Binary.h"
#include "reader/Reader.h"
#include "reader/SpirvTools.h"

#include <llvm/ADT/StringExtras.h>

#include <optional>

namespace weft::reader {
namespace {

/// SPIRV-Tools gives up on a whole module at the first instruction that it can't parse. So such instructions are
/// hidden from it behind stand-ins, whose lines are then replaced with the raw words.
class Disassembler {
public:
  explicit Disassembler(std::string_view module)
      : binary(module), instructions(binary.instructions()), hidden(instructions.size()) {}

  std::string text() {
    constexpr unsigned mostRounds = 100;
    for (unsigned round = 0;; ++round) {
      const std::optional<size_t> obstacle = findObstacle();
      if (!obstacle) return round == 0 ? print(SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES) : printWithRawWords();
      if (hidden[*obstacle]) instructions[*obstacle].fail("this instruction cannot be disassembled");
      for (size_t index = *obstacle; index < instructions.size(); ++index)
        if (round >= mostRounds || areAlike(instructions[index], instructions[*obstacle])) hidden[index] = true;
    }
  }

private:
  /// Whether what keeps one from being parsed is likely to hold for the other.
  static bool areAlike(const Instruction &one, const Instruction &other) {
    if (one.op != other.op) return false;
    const auto agreeOn = [&](size_t index) {
      return index < one.words.size() && index < other.words.size() && one.words[index] == other.words[index];
    };
    switch (one.op) {
    case Op::Capability:
    case Op::ExtInstImport: return agreeOn(0);
    case Op::Decorate:
    case Op::ExecutionMode: return agreeOn(1);
    case Op::ExtInst: return agreeOn(0) && agreeOn(1);
    default: return !one.grammar || one.words.size() == other.words.size();
    }
  }

  std::span<const uint32_t> wordsOf(const Instruction &instruction) const {
    return binary.words().subspan(instruction.offset, binary.words()[instruction.offset] >> 16);
  }

  std::vector<uint32_t> visibleWords() const {
    std::vector<uint32_t> words(binary.words().begin(), binary.words().begin() + Binary::headerWords);
    for (size_t index = 0; index < instructions.size(); ++index) {
      const Instruction &instruction = instructions[index];
      if (!hidden[index])
        words.insert(words.end(), wordsOf(instruction).begin(), wordsOf(instruction).end());
      else if (instruction.typeNumber == 0)
        words.push_back(1U << 16 | uint32_t(Op::Nop));
      else
        words.insert(words.end(), {3U << 16 | uint32_t(Op::Undef), instruction.typeNumber, instruction.resultNumber});
    }
    return words;
  }

  /// The index of the first instruction that SPIRV-Tools can't parse.
  std::optional<size_t> findObstacle() const {
    const std::vector<uint32_t> words = visibleWords();
    size_t parsed = 0;
    const auto count = [](void *counter, const spv_parsed_instruction_t *) {
      ++*static_cast<size_t *>(counter);
      return SPV_SUCCESS;
    };
    spvBinaryParse(context.get(), &parsed, words.data(), words.size(), nullptr, count, nullptr);
    return parsed < instructions.size() ? std::optional(parsed) : std::nullopt;
  }

  std::string print(uint32_t options) const {
    const std::vector<uint32_t> words = visibleWords();
    spv_text text = nullptr;
    spvBinaryToText(context.get(), words.data(), words.size(), options | SPV_BINARY_TO_TEXT_OPTION_INDENT, &text,
                    nullptr);
    const ToolsObject<spv_text> owner(text, spvTextDestroy);
    if (!text) binary.fail("the module cannot be disassembled");
    return {text->str, text->length};
  }

  /// Up to and with the first line break that is outside a string.
  static llvm::StringRef takeLine(llvm::StringRef &text) {
    size_t end = 0;
    for (bool quoted = false; end < text.size() && (quoted || text[end] != '\n'); ++end) {
      if (text[end] == '\\')
        ++end;
      else if (text[end] == '"')
        quoted = !quoted;
    }
    const llvm::StringRef line = text.take_front(end + 1);
    text = text.substr(end + 1);
    return line;
  }

  std::string printWithRawWords() const {
    const std::string printed = print(SPV_BINARY_TO_TEXT_OPTION_NONE);
    llvm::StringRef rest = printed;
    std::string result;
    while (rest.starts_with(";")) result += takeLine(rest);
    for (size_t index = 0; index < instructions.size(); ++index) {
      const llvm::StringRef line = takeLine(rest);
      result += hidden[index] ? rawLine(instructions[index]) : line.str();
    }
    return result;
  }

  /// The OpNop keeps an assembler from taking the words for more operands of the line before.
  std::string rawLine(const Instruction &instruction) const {
    const std::span<const uint32_t> words = wordsOf(instruction);
    std::string line = "               OpNop !0x" + llvm::utohexstr(words.front(), true, 8);
    const size_t resultIndex = instruction.resultNumber ? 1 + instruction.grammar->hasType : 0;
    for (size_t index = 1; index < words.size(); ++index)
      line += (index <= resultIndex ? " %" : " !") + std::to_string(words[index]);
    return line + " ; " + instruction.name() + "\n";
  }

  const ToolsObject<spv_context> context = makeToolsContext();
  const Binary binary;
  const std::vector<Instruction> instructions;
  std::vector<bool> hidden;
};

} // namespace

std::string disassemble(std::string_view module) { return Disassembler(module).text(); }

} // namespace weft::reader
