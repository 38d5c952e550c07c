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

/// As "1 byte" or "2 bytes".
std::string counted(uint64_t count, std::string_view noun);

/// With the control codes spelled out, other than new lines and tabs, so that a module's names can't drive a terminal.
std::string printable(std::string_view text);

} // namespace spirv_run
