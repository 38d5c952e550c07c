#include "Contents.h"
#include "Json.h"
#include "Launch.h"
#include "Module.h"
#include "Npy.h"
#include "Signature.h"
#include "Text.h"
#include "Verbs.h"

namespace spirv_run {
namespace {

/// What a command asks of the buffers, by parameter index. It is all checked before the launch.
struct Requests {
  std::vector<unsigned> prints;
  std::vector<std::pair<unsigned, std::string>> outputs;
  std::vector<std::pair<unsigned, Array>> expectations;

  bool isEmpty() const { return prints.empty() && outputs.empty() && expectations.empty(); }
};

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

Json toJson(const std::string &name, const Array &array) {
  Json values = Json::array();
  for (size_t index = 0; index < array.size(); ++index)
    values.push_back(spirv_run::toJson(array.type.element, array[index]));
  return {
      {"name", name}, {"type", array.type.element.name()}, {"shape", array.type.shape}, {"values", std::move(values)}};
}

Json toJson(const std::string &name, const Comparison &comparison) {
  const auto describe = [type = comparison.type.element](const Difference &difference) -> Json {
    return {{"index", difference.index},
            {"actual", spirv_run::toJson(type, difference.actual)},
            {"expected", spirv_run::toJson(type, difference.expected)}};
  };
  Json first = Json::array();
  for (const Difference &difference : comparison.first) first.push_back(describe(difference));
  return {{"name", name},
          {"elements", comparison.type.count()},
          {"mismatches", comparison.mismatches},
          {"first", first},
          {"worst", comparison.mismatches ? describe(comparison.worst) : Json()}};
}

/// Tells of mismatches on standard error, and adds every comparison to `json`.
bool checkExpectations(const Command &command, const weft::Signature &kernel, const Arrays &arrays,
                       const Requests &requests, Json &json) {
  bool allMatch = true;
  for (const auto &[index, expected] : requests.expectations) {
    const Comparison comparison = compare(arrays.at(index), expected, command.tolerance);
    json.push_back(toJson(nameOf(kernel, index), comparison));
    if (comparison.mismatches == 0) continue;
    std::fputs(printable("spirv-run: " + format(nameOf(kernel, index), comparison)).c_str(), stderr);
    allMatch = false;
  }
  return allMatch;
}

void save(const Array &array, const std::string &path, OutputFiles &files) {
  if (path.ends_with(".npy")) return files.add(path, encodeNpy(array));
  files.add(path, {reinterpret_cast<const char *>(array.bytes.data()), array.bytes.size()});
}

} // namespace

Status run(const Command &command) {
  weft::Kernel kernel = loadProgram(command).kernel(command.kernel);
  const weft::Signature &signature = kernel.signature();
  Arrays arrays = bindArguments(kernel, command.arguments, command.seed, Completeness::AllArguments);
  const Requests requests = parseRequests(command, signature, arrays);
  if (command.range.global.dimensions == 0) refuse("--global is needed, to say how many work-items there are");

  const std::vector<unsigned> changed = launchGuarded(command, kernel, arrays);

  Json expectations = Json::array();
  const bool allMatch = checkExpectations(command, signature, arrays, requests, expectations);
  std::string text;
  Json buffers = Json::array();
  for (const unsigned index : requests.isEmpty() ? changed : requests.prints) {
    text += format(nameOf(signature, index), arrays.at(index), requests.isEmpty());
    if (!command.jsonPath.empty()) buffers.push_back(toJson(nameOf(signature, index), arrays.at(index)));
  }

  OutputFiles files;
  if (allMatch)
    for (const auto &[index, path] : requests.outputs) save(arrays.at(index), path, files);
  report(command, text,
         {{"kernel", signature.name},
          {"global", toJson(command.range.global)},
          {"local", toJson(command.range.local)},
          {"offset", toJson(command.range.offset)},
          {"ok", allMatch},
          {"buffers", std::move(buffers)},
          {"expectations", std::move(expectations)}},
         files);
  return allMatch ? Status::Success : Status::Mismatch;
}

} // namespace spirv_run
