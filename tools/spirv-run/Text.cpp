#include "Text.h"

#include "Status.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>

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

std::string inQuotes(std::string_view text) { return std::format("'{}'", text); }

bool isPlainWord(std::string_view word, std::string_view punctuation) {
  return std::ranges::all_of(
      word, [&](unsigned char each) { return std::isalnum(each) || punctuation.contains(static_cast<char>(each)); });
}

std::string shellWord(const std::string &word) {
  return isPlainWord(word, "_-+./,:") ? word : inQuotes(join(split(word, '\''), "'\\''"));
}

std::string_view decodeText(std::string_view file) {
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  if (file.starts_with(byteOrderMark)) file.remove_prefix(byteOrderMark.size());
  if (file.contains('\0')) refuse("this is not UTF-8 text; is it saved as UTF-16?");
  return file;
}

std::string counted(uint64_t count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string rounded(double number) {
  return number >= 100 ? std::to_string(std::llround(number)) : std::format("{:.3}", number);
}

std::string withUnit(double number, std::string_view unit) {
  constexpr std::array prefixes{"p", "n", "µ", "m", "", "k", "M", "G", "T"};
  constexpr int plain = 4;
  const int highest = unit == "s" ? 0 : plain;
  const int power = number > 0 ? std::clamp<int>(std::floor(std::log10(number / 0.9995) / 3), -plain, highest) : 0;
  return std::format("{} {}{}", rounded(number / std::pow(1000, power)), prefixes[plain + power], unit);
}

std::string percentage(double share) {
  return rounded(share < 0.1 ? std::round(share * 1000) / 10 : std::round(share * 100)) + '%';
}

size_t characterCount(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string lowerCase(std::string text) {
  for (char &character : text) character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  return text;
}

std::string replaceAll(std::string text, std::string_view pattern, std::string_view replacement) {
  for (size_t place = 0; (place = text.find(pattern, place)) != std::string::npos; place += replacement.size())
    text.replace(place, pattern.size(), replacement);
  return text;
}

std::string printable(std::string_view text) {
  std::string result;
  for (size_t index = 0; index < text.size(); ++index) {
    auto code = static_cast<unsigned char>(text[index]);
    const bool isUpperControl = code == 0xc2 && index + 1 < text.size() && (text[index + 1] & 0xe0) == 0x80;
    if (isUpperControl) code = text[++index];
    if (isUpperControl || code == 0x7f || (code < ' ' && code != '\n' && code != '\t'))
      result += std::format("\\x{:02x}", code);
    else
      result += text[index];
  }
  return result;
}

} // namespace spirv_run
