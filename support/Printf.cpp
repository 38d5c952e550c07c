#include "support/Printf.h"

#include "weft/Error.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <clocale>
#include <cstdio>
#include <utility>

namespace weft {
namespace {

using Record = abi::PrintfRecord;

/// `%[flags][width][.precision][v<components>][length]<specifier>`
struct Conversion {
  std::string flags;
  int width = 0;
  int precision = -1; ///< Negative if there is none.
  int components = 1;
  unsigned bits = 0; ///< What the length modifier says, or 0.
  char specifier = 0;
};

bool isOneOf(char letter, std::string_view letters) { return letters.contains(letter); }

/// The decimal point is '.' whatever locale the host program has chosen.
class PlainLocale {
public:
  PlainLocale() {
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    previous = uselocale(plain);
  }
  PlainLocale(const PlainLocale &) = delete;
  PlainLocale &operator=(const PlainLocale &) = delete;
  ~PlainLocale() { uselocale(previous); }

private:
  locale_t previous;
};

/// Consumes a format and its records from the front.
class Formatter {
public:
  Formatter(std::string_view format, std::span<const Record> records) : format(format), records(records) {}

  std::optional<std::string> run() && {
    while (!format.empty()) {
      if (consume("%%"))
        text += '%';
      else if (!consume("%"))
        text += next();
      else if (const std::optional<Conversion> conversion = parseConversion(); !conversion || !print(*conversion))
        return std::nullopt;
    }
    return std::move(text);
  }

private:
  /// Keeps one conversion from taking all memory.
  static constexpr int largestField = 1 << 20;

  char next() {
    const char letter = format.front();
    format.remove_prefix(1);
    return letter;
  }

  bool consume(std::string_view prefix) {
    if (!format.starts_with(prefix)) return false;
    format.remove_prefix(prefix.size());
    return true;
  }

  /// Digits, none of which mean 0, or a `*` that takes an argument.
  std::optional<int> parseNumber() {
    int number = 0;
    if (consume("*")) {
      if (records.empty() || records.front().kind != Record::Kind::Integer) return std::nullopt;
      number = static_cast<int>(records.front().value);
      records = records.subspan(1);
    } else {
      const auto [end, error] = std::from_chars(format.begin(), format.end(), number);
      if (error == std::errc::result_out_of_range) return std::nullopt;
      format = {end, format.end()};
    }
    return number >= -largestField && number <= largestField ? std::optional(number) : std::nullopt;
  }

  unsigned parseLength() {
    static constexpr std::pair<std::string_view, unsigned> modifiers[] = {{"hh", 8}, {"hl", 32}, {"h", 16}, {"ll", 64},
                                                                          {"l", 64}, {"z", 64},  {"j", 64}, {"t", 64}};
    for (const auto &[modifier, bits] : modifiers)
      if (consume(modifier)) return bits;
    return 0;
  }

  std::optional<Conversion> parseConversion() {
    std::string flags;
    while (!format.empty() && isOneOf(format.front(), "-+ #0")) flags += next();
    const std::optional<int> width = parseNumber();
    const std::optional<int> precision = consume(".") ? parseNumber() : -1;
    const std::optional<int> components = consume("v") ? parseNumber() : 1;
    const unsigned bits = parseLength();
    if (!width || !precision || !components || format.empty()) return std::nullopt;
    return Conversion{flags, *width, *precision, *components, bits, next()};
  }

  bool print(const Conversion &conversion) {
    if (records.empty() || records.front().components != conversion.components) return false;
    for (int index = 0; index < conversion.components; ++index) {
      if (index > 0) text += ',';
      if (!printComponent(conversion, records[index])) return false;
    }
    records = records.subspan(conversion.components);
    return true;
  }

  bool printComponent(const Conversion &conversion, const Record &record) {
    const char specifier = conversion.specifier;
    if (isOneOf(specifier, "fFeEgGaA"))
      return record.kind == Record::Kind::Float && append(conversion, {specifier}, std::bit_cast<double>(record.value));
    if (record.kind == Record::Kind::Float) return false;
    if (isOneOf(specifier, "diouxX")) return append(conversion, {'l', 'l', specifier}, integer(conversion, record));
    if (specifier == 'c') return append(conversion, "c", static_cast<int>(record.value));
    if (specifier == 'p') return append(conversion, "p", std::bit_cast<void *>(record.value));
    if (specifier != 's' || record.kind != Record::Kind::Pointer) return false;
    return append(conversion, "s", record.value ? std::bit_cast<const char *>(record.value) : "(null)");
  }

  /// An argument that was not promoted has the sign that the specifier gives it.
  static long long integer(const Conversion &conversion, const Record &record) {
    const unsigned stated = conversion.bits ? conversion.bits : record.components > 1 ? record.bits : 32;
    const unsigned unused = 64 - std::min<unsigned>(stated, record.bits);
    if (record.bits > 1 && isOneOf(conversion.specifier, "di"))
      return static_cast<int64_t>(record.value << unused) >> unused;
    return static_cast<long long>(record.value << unused >> unused);
  }

  /// The C library sees only specifications that are built here, each with a value of just the type that it names.
  template <class Value> bool append(const Conversion &conversion, const std::string &specifier, Value value) {
    const std::string specification = '%' + conversion.flags + "*.*" + specifier;
    const auto write = [&](char *target, size_t room) {
      return std::snprintf(target, room, specification.c_str(), conversion.width, conversion.precision, value);
    };
    const int length = write(nullptr, 0);
    if (length < 0) return false;
    text.resize(text.size() + length);
    return write(text.data() + text.size() - length, length + 1) == length;
  }

  std::string_view format;
  std::span<const Record> records;
  std::string text;
};

} // namespace

std::optional<std::string> formatPrintf(std::string_view format, std::span<const Record> records) {
  const PlainLocale locale;
  return Formatter(format, records).run();
}

void PrintfBuffer::append(std::string_view more) {
  const std::lock_guard lock(mutex);
  text += more;
  if (text.size() > capacity) flushLocked();
}

void PrintfBuffer::flush() {
  const std::lock_guard lock(mutex);
  flushLocked();
  if (std::exchange(hasFailedAssertion, false))
    throw Error(Error::Kind::LaunchFailed, "an assertion in the kernel failed");
}

bool PrintfBuffer::noteFailedAssertion() {
  const std::lock_guard lock(mutex);
  return !std::exchange(hasFailedAssertion, true);
}

void PrintfBuffer::flushLocked() {
  if (text.empty()) return;
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  text.clear();
}

int printFromKernel(void *host, const char *format, const Record *records, uint32_t count) noexcept {
  if (!host || !format) return -1;
  try {
    const std::optional<std::string> text = formatPrintf(format, {records, count});
    if (text) static_cast<PrintfBuffer *>(host)->append(*text);
    return text ? 0 : -1;
  } catch (const std::exception &) {
    return -1;
  }
}

void failAssertionFromKernel(void *host, const char *condition, const char *file, uint64_t line, const char *function,
                             uint64_t globalX, uint64_t globalY, uint64_t globalZ, uint64_t localX, uint64_t localY,
                             uint64_t localZ) noexcept {
  if (host && !static_cast<PrintfBuffer *>(host)->noteFailedAssertion()) return;
  const auto shown = [](const char *text) { return text ? text : "?"; };
  std::fprintf(stderr, "%s:%ju: %s: global id: [%ju,%ju,%ju], local id: [%ju,%ju,%ju] Assertion `%s` failed.\n",
               shown(file), line, shown(function), globalX, globalY, globalZ, localX, localY, localZ, shown(condition));
}

} // namespace weft
