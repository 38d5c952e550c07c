#include "Launch.h"

#include "GuardedMemory.h"
#include "Images.h"
#include "Signature.h"
#include "Text.h"
#include "weft/Queue.h"

#include <algorithm>
#include <unistd.h>

namespace spirv_run {
namespace {

bool isImage(const weft::Signature &kernel, unsigned index) {
  return kernel.parameters[index].kind == weft::Parameter::Kind::Image;
}

/// By parameter index.
std::map<unsigned, std::string> parseFormats(const weft::Signature &kernel, const std::vector<std::string> &words) {
  std::map<unsigned, std::string> formats;
  for (const std::string &word : words)
    concerning("--format " + word, [&] {
      const std::vector<std::string_view> sides = split(word, '=');
      if (sides.size() != 2) refuse("this is not of the form NAME=FORMAT");
      const unsigned index = findParameter(kernel, sides[0]);
      if (!isImage(kernel, index)) refuse("argument " + inQuotes(sides[0]) + " is not an image");
      formats[index] = sides[1];
    });
  return formats;
}

/// While it lives, what a kernel prints goes to standard error.
class OutputDiversion {
public:
  OutputDiversion() { dup2(STDERR_FILENO, STDOUT_FILENO); }
  ~OutputDiversion() {
    dup2(original, STDOUT_FILENO);
    close(original);
  }
  OutputDiversion(const OutputDiversion &) = delete;
  OutputDiversion &operator=(const OutputDiversion &) = delete;

private:
  int original = dup(STDOUT_FILENO);
};

void runOnce(const Command &command, const weft::Kernel &kernel) {
  std::optional<OutputDiversion> diversion;
  if (command.jsonPath == "-") diversion.emplace();
  const FaultReporter reporter;
  weft::Queue queue(command.threads);
  queue.launch(kernel, command.range);
  queue.finish();
}

} // namespace

std::vector<unsigned> launchGuarded(const Command &command, weft::Kernel &kernel, Arrays &arrays) {
  const weft::Signature &signature = kernel.signature();
  std::map<unsigned, std::string> formats = parseFormats(signature, command.formats);
  std::map<unsigned, GuardedMemory> copies;
  std::vector<unsigned> widened;
  for (auto &entry : arrays) {
    const unsigned index = entry.first;
    Array &array = entry.second;
    const std::string argument = "argument " + inQuotes(printable(nameOf(signature, index)));
    if (isImage(signature, index) && lacksAlpha(array.type)) {
      array = withAlpha(array);
      widened.push_back(index);
    }
    const std::string description =
        argument + " (" + array.type.name() + ", " + counted(array.bytes.size(), "byte") + ')';
    const std::span<std::byte> copy = copies.try_emplace(index, array.bytes, description).first->second.bytes();
    concerning(argument, [&] {
      if (!isImage(signature, index)) return kernel.set(index, copy);
      const ImageLayout layout = layOutImage(array.type, formats[index]);
      kernel.set(index, weft::Image(layout.size, layout.format, copy));
    });
  }

  runOnce(command, kernel);

  std::vector<unsigned> changed;
  for (const auto &[index, copy] : copies) {
    copy.checkMargin();
    std::vector<std::byte> &bytes = arrays.at(index).bytes;
    if (std::ranges::equal(copy.bytes(), bytes)) continue;
    std::ranges::copy(copy.bytes(), bytes.begin());
    changed.push_back(index);
  }
  for (const unsigned index : widened) arrays.at(index) = withoutAlpha(arrays.at(index));
  return changed;
}

} // namespace spirv_run
