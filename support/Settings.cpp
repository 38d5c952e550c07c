#include "support/Settings.h"

#include "weft/Error.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace weft {
namespace {

bool parse(std::string_view text, unsigned &value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end();
}

bool parse(std::string_view text, bool &value) {
  value = text == "1";
  return value || text == "0";
}

bool parse(std::string_view text, std::string &value) {
  value = text;
  return true;
}

template <class Value> void read(const char *name, Value &value, const char *expected, auto isValid) {
  const char *text = std::getenv(name);
  if (!text || !*text || (parse(text, value) && isValid(value))) return;
  throw Error(Error::Kind::InvalidArgument, std::string(name) + " is '" + text + "', but must be " + expected);
}

Settings readSettings() {
  const auto any = [](const auto &) { return true; };
  Settings result;
  read("WEFT_THREADS", result.threads, "a number of threads", any);
  read("WEFT_MEMORY", result.memory, "a number of MiB", any);
  read("WEFT_WIDTH", result.width, "0 or a power of two up to 256", isValidWidth);
  read("WEFT_CPU", result.cpu, "a CPU's name", any);
  read("WEFT_SPECIALIZE", result.specialize, "hot, always or never",
       [](const std::string &when) { return when == "hot" || when == "always" || when == "never"; });
  read("WEFT_CACHE", result.cache, "0 or 1", any);
  read("WEFT_CHECK", result.check, "0 or 1", any);
  read("WEFT_PERF", result.perf, "0 or 1", any);
  read("WEFT_VERIFY", result.verify, "0 or 1", any);
  read("WEFT_DUMP", result.dump, "a stage of the compiler", any);
  read("WEFT_LOG", result.log, "0 or 1", any);
  return result;
}

} // namespace

const Settings &settings() {
  static const Settings values = readSettings();
  return values;
}

void log(const std::string &line) {
  if (settings().log) std::fprintf(stderr, "weft: %s\n", line.c_str());
}

} // namespace weft
