#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace spirv_run {

/// The values are a terminal's codes.
enum class Style { Plain = 0, Bold = 1, Faint = 2, Bad = 31, Good = 32 };

/// The text, made `printable`. It has the style only if the stream is a terminal and `NO_COLOR` is not set.
std::string styled(std::string_view text, Style style, std::FILE *stream = stdout);

/// Writes lines to standard error, after the program's name.
void complain(std::string_view message);

struct Cell {
  std::string text;
  Style style = Style::Plain;
};
using Table = std::vector<std::vector<Cell>>;

/// Lines with their cells in columns, for standard output.
std::string format(const Table &table);

/// A line on standard error that tells how far some work has come, and is gone afterwards. Only a terminal gets it.
class Progress {
public:
  explicit Progress(std::string subject) : subject(std::move(subject)) {}
  ~Progress();
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;

  /// Whether it is time to `show` again.
  bool isDue() const;
  void show(std::string_view state);

private:
  std::string subject;
  double next = 0;
};

/// While it lives, what a kernel prints goes elsewhere.
class OutputDiversion {
public:
  enum class Target { StandardError, Nowhere };

  explicit OutputDiversion(Target target);
  ~OutputDiversion();
  OutputDiversion(const OutputDiversion &) = delete;
  OutputDiversion &operator=(const OutputDiversion &) = delete;

private:
  int original;
};

} // namespace spirv_run
