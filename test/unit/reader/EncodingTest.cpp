#include "Modules.h"

#include "reader/Reader.h"

#include <llvm/ADT/StringRef.h>

namespace weft::test {
namespace {

std::string sample() {
  return moduleWith("OpName %out \"a;b \\\"c\\\"\"", "%old = OpAtomicIAdd %int %out %c1 %c0 %c3 ; \"comment");
}

std::string replaced(const std::string &text, char character, const std::string &replacement) {
  std::string result;
  for (const char each : text) result += each == character ? replacement : std::string(1, each);
  return result;
}

bool messageHolds(const std::string &module, const char *text) {
  const std::optional<Error> error = errorOf(module);
  return error && error->kind() == Error::Kind::InvalidModule && llvm::StringRef(error->what()).contains(text);
}

TEST(Encoding, EitherByteOrderIsRead) {
  std::string binary = toBinary(sample());
  EXPECT_EQ(translate(binary), translate(sample()));
  for (auto word = binary.begin(); word != binary.end(); word += 4) std::reverse(word, word + 4);
  EXPECT_EQ(translate(binary), translate(sample()));
}

TEST(Encoding, ABinaryNeedNotBeAligned) {
  const std::string shifted = " " + toBinary(sample());
  EXPECT_EQ(reader::disassemble(std::string_view(shifted).substr(1)), reader::disassemble(sample()));
}

TEST(Encoding, TextMayComeFromAnyEditor) {
  const std::string expected = toBinary(sample());
  EXPECT_EQ(toBinary(replaced(sample(), '\n', "\r\n")), expected);
  EXPECT_EQ(toBinary("\xEF\xBB\xBF" + sample()), expected);
  EXPECT_EQ(toBinary(replaced(sample(), '%', "\t%")), expected);
  EXPECT_EQ(toBinary(sample().substr(0, sample().size() - 1)), expected);
}

TEST(Encoding, StringsKeepSemicolonsAndQuotes) {
  EXPECT_TRUE(llvm::StringRef(translate(sample())).contains(R"(ptr %"a;b \22c\22")"));
}

TEST(Encoding, OtherFilesAreNotSpirv) {
  EXPECT_TRUE(messageHolds("", "the module is empty"));
  EXPECT_TRUE(messageHolds(std::string("\177ELF\2\1\1\0", 8), "this is not SPIR-V"));
  EXPECT_TRUE(messageHolds("kernel void f() {}", "nor valid SPIR-V assembly: line 1"));
  EXPECT_TRUE(messageHolds("; one\r\n\r\nOpNoSuchThing", "line 3: Invalid Opcode name 'OpNoSuchThing'"));
}

TEST(Encoding, EveryTruncationIsAnError) {
  const std::string binary = toBinary(sample());
  for (size_t size = 4; size < binary.size(); ++size) {
    const std::string start = binary.substr(0, size);
    if (size == 32) continue; // The header and the OpMemoryModel are a whole module, with no kernels.
    EXPECT_TRUE(failsWith(start, Error::Kind::InvalidModule, "")) << size;
  }
}

TEST(Encoding, TheHeaderIsChecked) {
  const auto withWord = [](size_t index, uint32_t word) {
    return toBinary(sample()).replace(index * 4, 4, reinterpret_cast<const char *>(&word), 4);
  };
  EXPECT_TRUE(failsWith(withWord(1, 0x10700), Error::Kind::InvalidModule, "the version is 1.7"));
  EXPECT_TRUE(failsWith(withWord(3, 0xffffffff), Error::Kind::InvalidModule, "the id bound"));
  EXPECT_TRUE(failsWith(withWord(3, 2), Error::Kind::InvalidModule, "outside the module's id bound"));
  EXPECT_EQ(translate(withWord(1, 0x10000)), translate(sample()));
}

TEST(Encoding, DisassemblyWithRawWordsAssemblesAgain) {
  const std::string module = moduleWith(
      "OpCapability !6146|OpName %out \"two\nlines\"|OpNop !0x2fff0 !7|%Pointer = OpTypeUntypedPointerKHR Generic|"
      "OpDecorate %out !6147 !3 \"name\"|OpName %variable \"variable\"",
      "%variable = OpUntypedVariableKHR %Pointer Function %int|%x = OpLoad %int %variable|OpStore %out %x");
  const std::string text = reader::disassemble(toBinary(module));
  EXPECT_TRUE(llvm::StringRef(text).contains("!0x0002fff0 !7 ; opcode 65520\n")) << text;
  EXPECT_TRUE(llvm::StringRef(text).contains(" = OpLoad ")) << text;
  EXPECT_EQ(translate(text), translate(module));
}

} // namespace
} // namespace weft::test
