#include "Invocation.h"

#include "Clock.h"
#include "Module.h"
#include "Signature.h"
#include "Text.h"

namespace spirv_run {
namespace {

bool isImage(const weft::Signature &kernel, unsigned index) {
  return !memberPointerAt(kernel, index) && kernel.parameters[index].kind == weft::Parameter::Kind::Image;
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

weft::Program loadTimed(const Command &command, double &seconds) {
  const double start = now();
  weft::Program program = loadProgram(command);
  seconds = now() - start;
  return program;
}

} // namespace

Invocation::Invocation(const Command &command)
    : command(command), program(loadTimed(command, buildSeconds)), kernel(namedKernel(program, command)),
      arguments(bindArguments(kernel, command.arguments, command.seed, Completeness::AllArguments)),
      requests(parseRequests(command, signature(), arguments.arrays)) {
  if (command.range.global.dimensions == 0) refuse("--global is needed, to say how many work-items there are");
  std::map<unsigned, std::string> formats = parseFormats(signature(), command.formats);
  for (const auto &[index, array] : arguments.arrays) {
    if (!isImage(signature(), index)) continue;
    if (lacksAlpha(array.type)) widened.emplace(index, withAlpha(array));
    images[index] = concerning("argument " + inQuotes(nameOf(signature(), index)),
                               [&] { return layOutImage(storage(index).type, formats[index]); });
  }
}

const Array &Invocation::storage(unsigned index) const {
  return (widened.contains(index) ? widened : arguments.arrays).at(index);
}

uint64_t Invocation::footprint() const {
  uint64_t bytes = 0;
  for (const auto &[index, array] : arguments.arrays) bytes += storage(index).bytes.size();
  return bytes;
}

} // namespace spirv_run
