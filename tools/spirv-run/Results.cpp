#include "Results.h"

#include "Clock.h"
#include "Npy.h"
#include "Signature.h"
#include "Terminal.h"

namespace spirv_run {
namespace {

void save(const Array &array, const std::string &path, OutputFiles &files) {
  if (path.ends_with(".npy")) return files.add(path, encodeNpy(array));
  files.add(path, {reinterpret_cast<const char *>(array.bytes.data()), array.bytes.size()});
}

} // namespace

Results::Results(const Invocation &invocation, Instance &instance) : invocation(invocation) {
  {
    std::optional<OutputDiversion> diversion;
    if (invocation.command.jsonPath == "-") diversion.emplace(OutputDiversion::Target::StandardError);
    launchSeconds = secondsFor([&] { instance.launch(); });
  }
  for (const auto &[index, given] : invocation.arguments.arrays) {
    const Array &before = invocation.storage(index);
    Array after(before.type);
    instance.read(index, after.bytes);
    if (after.bytes == before.bytes) continue;
    changed.push_back(index);
    arrays.emplace(index, &before == &given ? std::move(after) : withoutAlpha(after));
  }
}

const Array &Results::operator[](unsigned index) const {
  return (arrays.contains(index) ? arrays : invocation.arguments.arrays).at(index);
}

bool Results::meetExpectations(Json &comparisons) const {
  bool allMatch = true;
  comparisons = Json::array();
  for (const auto &[index, expected] : invocation.requests.expectations) {
    const std::string name = nameOf(invocation.signature(), index);
    const Comparison comparison = compare((*this)[index], expected, invocation.command.tolerance);
    comparisons.push_back(toJson(name, comparison));
    if (comparison.mismatches == 0) continue;
    complain(format(name, comparison));
    allMatch = false;
  }
  return allMatch;
}

std::string Results::print(const std::vector<unsigned> &indices, bool isElided, Json &buffers) const {
  std::string text;
  buffers = Json::array();
  for (const unsigned index : indices) {
    const std::string name = nameOf(invocation.signature(), index);
    text += format(name, (*this)[index], isElided);
    if (!invocation.command.jsonPath.empty()) buffers.push_back(toJson(name, (*this)[index]));
  }
  return text;
}

void Results::saveOutputs(OutputFiles &files) const {
  for (const auto &[index, path] : invocation.requests.outputs) save((*this)[index], path, files);
}

} // namespace spirv_run
