#include "Requests.h"

#include "Contents.h"
#include "Signature.h"
#include "Text.h"

namespace spirv_run {
namespace {

unsigned findArray(const weft::Signature &kernel, const Arrays &arrays, std::string_view name) {
  const unsigned index = findParameter(kernel, name);
  if (!arrays.contains(index)) refuse("argument " + inQuotes(name) + " is not a buffer or an image");
  return index;
}

std::pair<unsigned, std::string> parseOutput(const weft::Signature &kernel, const Arrays &arrays,
                                             std::string_view word) {
  const size_t separator = word.find("=@");
  if (separator == std::string_view::npos || word.ends_with("=@")) refuse("this is not of the form NAME=@FILE");
  return {findArray(kernel, arrays, word.substr(0, separator)), std::string(word.substr(separator + 2))};
}

std::pair<unsigned, Array> parseExpectation(const weft::Signature &kernel, const Arrays &arrays, std::string_view word,
                                            uint64_t seed) {
  const Declaration declaration = parseDeclaration(word);
  if (declaration.name.empty() || !declaration.contents) refuse("this is not of the form NAME=CONTENTS");
  const unsigned index = findArray(kernel, arrays, declaration.name);
  const ArrayType &actual = arrays.at(index).type;
  const ArrayType type = declaration.type.value_or(actual);
  if (type.bytes() != actual.bytes()) refuse(type.name() + " is not the size of the buffer, which is " + actual.name());
  return {index, makeContents(*declaration.contents, type, {.seed = seed, .stream = index}).array};
}

} // namespace

Requests parseRequests(const Command &command, const weft::Signature &kernel, const Arrays &arrays) {
  Requests requests;
  for (const std::string &word : command.prints)
    requests.prints.push_back(concerning("--print " + word, [&] { return findArray(kernel, arrays, word); }));
  for (const std::string &word : command.outputs)
    requests.outputs.push_back(concerning("--output " + word, [&] { return parseOutput(kernel, arrays, word); }));
  for (const std::string &word : command.expectations)
    requests.expectations.push_back(concerning("--expect " + word.substr(0, word.find('=')),
                                               [&] { return parseExpectation(kernel, arrays, word, command.seed); }));
  return requests;
}

} // namespace spirv_run
