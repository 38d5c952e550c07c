#include "support/BuildOptions.h"

#include "support/Settings.h"
#include "weft/Error.h"

#include <algorithm>
#include <utility>

namespace weft {
namespace {

enum Takers { Compiler = 1, Linker = 2, Both = Compiler | Linker };

struct Option {
  std::string_view name;
  Takers takers = Compiler;
  std::string_view forClang = name; ///< Empty for a permission that Weft doesn't use, or a wish that it always grants.
};

constexpr Option flags[] = {
    {"-cl-std=CL1.0"},
    {"-cl-std=CL1.1"},
    {"-cl-std=CL1.2"},
    {"-cl-std=CL2.0"},
    {"-cl-std=CL3.0"},
    {"-cl-single-precision-constant"},
    {"-cl-uniform-work-group-size"},
    {"-cl-mad-enable", Compiler, "-ffp-contract=fast-honor-pragmas"},
    {"-cl-no-signed-zeros", Both},
    {"-cl-no-signed-zeroes", Both, "-cl-no-signed-zeros"},
    {"-cl-unsafe-math-optimizations", Both},
    {"-cl-finite-math-only", Both},
    {"-cl-fast-relaxed-math", Both},
    {"-cl-denorms-are-zero", Both, ""},
    {"-cl-no-subgroup-ifp", Both, ""},
    {"-cl-fp32-correctly-rounded-divide-sqrt", Compiler, ""},
    {"-cl-kernel-arg-info", Compiler, ""},
    {"-cl-opt-disable", Compiler, ""},
    {"-cl-strict-aliasing", Compiler, ""},
    {"-g", Compiler, "-debug-info-kind=line-tables-only"},
    {"-w"},
    {"-Werror"},
    {"-create-library", Linker},
    {"-enable-link-options", Linker},
};

/// These take a value, in the same word or in the next.
constexpr std::string_view prefixes[] = {"-D", "-U", "-I"};

[[noreturn]] void refuse(const std::string &reason) { throw Error(Error::Kind::InvalidArgument, reason); }

bool isSpace(char character) { return std::string_view(" \t\n\r\f\v").contains(character); }

/// Single quotes count only around a whole word, so that `-DLETTER='a'` defines a character.
std::vector<std::string> splitWords(std::string_view text) {
  std::vector<std::string> words;
  bool inWord = false;
  char quote = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    const char character = text[index], next = index + 1 < text.size() ? text[index + 1] : '\0';
    if (!quote && isSpace(character)) {
      inWord = false;
      continue;
    }
    const bool startsWord = !std::exchange(inWord, true);
    if (startsWord) words.emplace_back();
    if (character == '\\' && (next == '"' || next == '\\' || isSpace(next)))
      words.back() += text[++index];
    else if (quote ? character == quote : character == '"' || (character == '\'' && startsWord))
      quote = quote ? '\0' : character;
    else
      words.back() += character;
  }
  if (quote) refuse("a quotation in the build options has no end");
  return words;
}

const Option &findFlag(const std::string &word, Takers taker) {
  const Option *found = std::ranges::find(flags, word, &Option::name);
  if (found == std::end(flags) || !(found->takers & taker))
    refuse("'" + word + "' is not an option of the " + (taker == Linker ? "linker" : "compiler"));
  return *found;
}

} // namespace

std::vector<std::string> parseCompilerOptions(std::string_view options) {
  const std::vector<std::string> words = splitWords(options);
  std::vector<std::string> arguments;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string prefix = word->substr(0, 2);
    if (std::ranges::contains(prefixes, prefix)) {
      const bool isJoined = *word != prefix;
      if (!isJoined && ++word == words.end()) refuse("the option " + prefix + " needs a value");
      arguments.insert(arguments.end(), {prefix, word->substr(isJoined ? prefix.size() : 0)});
    } else if (const Option &flag = findFlag(*word, Compiler); !flag.forClang.empty()) {
      arguments.emplace_back(flag.forClang);
    }
  }
  // A finding should name its line, whatever options the program was written to pass.
  if (settings().check) arguments.emplace_back(findFlag("-g", Compiler).forClang);
  return arguments;
}

LinkerOptions parseLinkerOptions(std::string_view options) {
  const std::vector<std::string> words = splitWords(options);
  for (const std::string &word : words) findFlag(word, Linker);
  const auto has = [&](std::string_view name) { return std::ranges::contains(words, name); };
  if (has("-enable-link-options") && !has("-create-library")) refuse("-enable-link-options needs -create-library");
  return {has("-create-library")};
}

} // namespace weft
