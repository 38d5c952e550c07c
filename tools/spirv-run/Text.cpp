#include "Text.h"

#include <charconv>

namespace spirv_run {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
    parts.push_back(text.substr(0, end));
  parts.push_back(text);
  return parts;
}

std::optional<uint64_t> parseCount(std::string_view text) {
  const size_t unit = text.empty() ? std::string_view::npos : std::string_view("KMG").find(text.back());
  const unsigned shift = unit == std::string_view::npos ? 0 : 10 * (unit + 1);
  if (shift != 0) text.remove_suffix(1);
  const bool isHexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (isHexadecimal) text.remove_prefix(2);

  uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count, isHexadecimal ? 16 : 10);
  if (error != std::errc() || end != text.end() || count > UINT64_MAX >> shift) return std::nullopt;
  return count << shift;
}

std::string inQuotes(std::string_view text) { return '\'' + std::string(text) + '\''; }

std::string counted(uint64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  for (size_t index = 0; index < text.size(); ++index) {
    auto code = static_cast<unsigned char>(text[index]);
    const bool isUpperControl = code == 0xc2 && index + 1 < text.size() && (text[index + 1] & 0xe0) == 0x80;
    if (isUpperControl) code = text[++index];
    if (isUpperControl || code == 0x7f || (code < ' ' && code != '\n' && code != '\t'))
      result += {'\\', 'x', digits[code >> 4], digits[code & 15]};
    else
      result += text[index];
  }
  return result;
}

} // namespace spirv_run
