#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spirv_run {

/// There is always at least one part.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(const auto &items, std::string_view separator, auto toText) {
  std::string text;
  for (bool isFirst = true; const auto &item : items) {
    if (!isFirst) text += separator;
    text += toText(item);
    isFirst = false;
  }
  return text;
}

std::string join(const auto &words, std::string_view separator) {
  return join(words, separator, [](const auto &word) { return word; });
}

/// A number without a sign, decimal or after `0x`. It may end in K, M or G, which are powers of two.
std::optional<uint64_t> parseCount(std::string_view text);

std::string inQuotes(std::string_view text);

/// Whether it holds nothing but letters, digits and that punctuation.
bool isPlainWord(std::string_view word, std::string_view punctuation);

/// In quotes, if a shell needs them.
std::string shellWord(const std::string &word);

/// A text file's contents without a byte-order mark. Throws if they are not UTF-8 but UTF-16.
std::string_view decodeText(std::string_view file);

/// As "1 byte" or "2 bytes".
std::string counted(uint64_t count, std::string_view noun);

/// Rounded to three digits, or to a whole number if that has more.
std::string rounded(double number);

/// With one of the SI's prefixes, as "2.38 ms" or "14.2 GB/s".
std::string withUnit(double number, std::string_view unit);

/// 0.012 is "1.2%".
std::string percentage(double share);

/// Of UTF-8 text.
size_t characterCount(std::string_view text);

std::string lowerCase(std::string text);

std::string replaceAll(std::string text, std::string_view pattern, std::string_view replacement);

/// With the control codes spelled out, other than new lines and tabs, so that a module's names can't drive a terminal.
std::string printable(std::string_view text);

} // namespace spirv_run
