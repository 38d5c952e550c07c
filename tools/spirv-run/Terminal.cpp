#include "Terminal.h"

#include "Clock.h"
#include "Text.h"

#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace spirv_run {
namespace {

std::string_view environment(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

bool takesCodes(std::FILE *stream) { return isatty(fileno(stream)) && environment("TERM") != "dumb"; }

bool showsProgress() {
  static const bool shows = takesCodes(stderr);
  return shows;
}

constexpr const char *eraseLine = "\r\033[K";

} // namespace

std::string styled(std::string_view text, Style style, std::FILE *stream) {
  if (style == Style::Plain || !takesCodes(stream) || !environment("NO_COLOR").empty()) return printable(text);
  return "\033[" + std::to_string(static_cast<int>(style)) + 'm' + printable(text) + "\033[0m";
}

void complain(std::string_view message) {
  if (message.ends_with('\n')) message.remove_suffix(1);
  std::fprintf(stderr, "%s %s\n", styled("spirv-run:", Style::Bad, stderr).c_str(), printable(message).c_str());
}

std::string format(const Table &table) {
  const auto widthOf = [](const Cell &cell) { return characterCount(printable(cell.text)); };
  std::vector<size_t> widths;
  for (const std::vector<Cell> &row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], widthOf(row[column]));
  }
  std::string text;
  for (const std::vector<Cell> &row : table) {
    size_t padding = 0;
    for (size_t column = 0; column < row.size(); ++column) {
      const Cell &cell = row[column];
      if (!cell.text.empty()) text += std::string(std::exchange(padding, 0), ' ') + styled(cell.text, cell.style);
      if (widths[column] != 0) padding += widths[column] - widthOf(cell) + 2;
    }
    text += '\n';
  }
  return text;
}

Progress::~Progress() {
  if (showsProgress()) std::fputs(eraseLine, stderr);
}

bool Progress::isDue() const { return showsProgress() && now() >= next; }

void Progress::show(std::string_view state) {
  next = now() + 0.2;
  // Wrapping is off meanwhile, since only one row of the terminal is erased.
  std::fprintf(stderr, "%s\033[?7l%s\033[?7h", eraseLine, printable(subject + ": " + std::string(state)).c_str());
}

OutputDiversion::OutputDiversion(Target target) : original(dup(STDOUT_FILENO)) {
  const int other = target == Target::Nowhere ? open("/dev/null", O_WRONLY) : dup(STDERR_FILENO);
  dup2(other, STDOUT_FILENO);
  close(other);
}

OutputDiversion::~OutputDiversion() {
  std::fflush(stdout);
  dup2(original, STDOUT_FILENO);
  close(original);
}

} // namespace spirv_run
