// The words of an --args file, as sizes and as arguments with their contents.

#include "ArgumentSyntax.h"
#include "Contents.h"
#include "Fuzzer.h"

namespace {

/// A word may rightly ask for gigabytes, or name any file.
void declare(const std::string &word) {
  constexpr uint64_t mostBytes = 1 << 14;
  const auto [name, type, contents] = spirv_run::parseDeclaration(word);
  if (!contents || contents->starts_with('@') || (type && type->bytes() > mostBytes)) return;
  const spirv_run::Array array = spirv_run::makeContents(*contents, type, {.isSignless = name.empty()}).array;
  require(array.bytes.size() == type->bytes(), "an array has the size of its type");
  spirv_run::format(name, array, true);
}

} // namespace

void feed(std::string_view input) {
  for (const std::string &word : spirv_run::splitWords(input)) {
    if (word.starts_with("--global="))
      spirv_run::parseSize(word.substr(word.find('=') + 1));
    else
      declare(word);
  }
}
