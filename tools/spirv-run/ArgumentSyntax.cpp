#include "ArgumentSyntax.h"

#include "Status.h"
#include "Text.h"

#include <algorithm>
#include <cctype>

namespace spirv_run {
namespace {

bool isSpace(char character) { return std::isspace(static_cast<unsigned char>(character)); }

/// Removes a word from the front of a line.
std::string takeWord(std::string_view &line) {
  std::string word;
  char quote = 0;
  for (; !line.empty() && (quote || !isSpace(line.front())); line.remove_prefix(1)) {
    const char next = line.front();
    if (quote ? next != quote : next != '"' && next != '\'')
      word += next;
    else
      quote = quote ? '\0' : next;
  }
  if (quote) refuse("a quote is not closed in " + inQuotes(word));
  return word;
}

} // namespace

Declaration parseDeclaration(std::string_view word) {
  if (word.starts_with('@') || word.starts_with("random:")) return {.contents = std::string(word)};

  Declaration declaration;
  const size_t equals = word.find('=');
  if (equals != std::string_view::npos) declaration.contents = word.substr(equals + 1);
  const std::string_view head = word.substr(0, equals);
  const size_t colon = head.rfind(':');
  if (colon != std::string_view::npos) {
    declaration.name = head.substr(0, colon);
    declaration.type = ArrayType::parse(head.substr(colon + 1));
    if (!declaration.type)
      refuse(inQuotes(head.substr(colon + 1)) + " in " + inQuotes(word) +
             " is not a type such as 16x4xf32; elements are i8 to i64, u8 to u64, f16, f32 or f64");
    return declaration;
  }
  declaration.type = ArrayType::parse(head);
  if (declaration.type) return declaration;
  if (declaration.contents)
    declaration.name = head;
  else
    declaration.contents = head;
  return declaration;
}

weft::Size parseSize(std::string_view text) {
  weft::Size size;
  if (text.empty()) return size;
  for (const std::string_view part : split(text, ',')) {
    const auto count = parseCount(part);
    if (!count || size.dimensions == size.values.size())
      refuse(inQuotes(text) + " is not one to three counts, such as 1024 or 16,16");
    size.values[size.dimensions++] = *count;
  }
  return size;
}

std::vector<std::string> splitWords(std::string_view text) {
  text = decodeText(text);
  std::vector<std::string> words;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    while (!line.empty() && !line.starts_with('#')) {
      if (isSpace(line.front())) line.remove_prefix(1);
      // A command that is pasted from a script has a backslash at the end of each line.
      else if (std::string word = takeWord(line); word != "\\")
        words.push_back(std::move(word));
    }
  }
  return words;
}

} // namespace spirv_run
