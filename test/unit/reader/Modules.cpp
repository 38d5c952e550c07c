#include "Modules.h"

#include "reader/Binary.h"
#include "reader/Reader.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>

#include <fstream>

namespace weft::test {

std::string litFile(const std::filesystem::path &path) {
  std::ifstream file(WEFT_LIT_DIR / path);
  EXPECT_TRUE(file.is_open()) << path;
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string moduleWith(const std::string &globals, const std::string &body) {
  std::string text = globals +
                     "|%kernel = OpFunction %void None %Kernel|%out = OpFunctionParameter %Global|%entry = OpLabel|" +
                     body + "|OpReturn|OpFunctionEnd|";
  std::ranges::replace(text, '|', '\n');
  return litFile("instructions/Inputs/prologue.spvasm") + text;
}

std::string toBinary(const std::string &text) {
  const reader::Binary binary(text);
  return {reinterpret_cast<const char *>(binary.words().data()), binary.words().size_bytes()};
}

std::string translate(const std::string &module) {
  llvm::LLVMContext context;
  const ir::Translation translation = reader::read(context, std::array{std::string_view(module)});
  for (llvm::Function &function : *translation.module) function.removeFnAttr("weft-origin");
  std::string text;
  llvm::raw_string_ostream(text) << *translation.module;
  return text;
}

std::optional<Error> errorOf(const std::string &module) {
  try {
    llvm::LLVMContext context;
    reader::read(context, std::array{std::string_view(module)});
    return std::nullopt;
  } catch (const Error &error) {
    return error;
  }
}

testing::AssertionResult failsWith(const std::string &module, Error::Kind kind, const std::string &text) {
  const std::optional<Error> error = errorOf(module);
  if (!error) return testing::AssertionFailure() << "the module is accepted";
  const llvm::StringRef message = error->what();
  if (error->kind() == kind && message.contains("word ") && message.contains(text)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the error is of kind " << int(error->kind()) << ": " << error->what();
}

} // namespace weft::test
