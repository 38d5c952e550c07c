#include "Workload.h"

#include <cstring>
#include <iterator>
#include <map>
#include <random>
#include <sstream>

namespace {

struct Contents {
  size_t count = 1;
  std::string fill;
  double low = 0;
  double high = 0;
};

template <class Element> std::vector<std::byte> generate(const Contents &contents, std::mt19937_64 &engine) {
  std::uniform_real_distribution<double> random(contents.low, contents.high);
  std::vector<std::byte> bytes(contents.count * sizeof(Element));
  auto value = static_cast<Element>(contents.fill.empty() ? contents.low : 0);
  for (size_t index = 0; index < contents.count; ++index) {
    if (contents.fill == "random") value = static_cast<Element>(random(engine));
    std::memcpy(&bytes[index * sizeof value], &value, sizeof value);
    if (contents.fill == "offsets") value += static_cast<Element>(random(engine));
  }
  return bytes;
}

Workload::Argument readArgument(Workload::Argument::Kind kind, std::istream &words, std::mt19937_64 &engine) {
  static const std::map<std::string, decltype(&generate<float>)> generators{
      {"f32", generate<float>},    {"f64", generate<double>}, {"i32", generate<int32_t>}, {"u32", generate<uint32_t>},
      {"u64", generate<uint64_t>}, {"i8", generate<int8_t>},  {"u8", generate<uint8_t>}};
  std::string type;
  Contents contents;
  if (kind == Workload::Argument::Kind::Value)
    words >> type >> contents.low;
  else
    words >> type >> contents.count >> contents.fill >> contents.low >> contents.high;
  if (!generators.contains(type)) throw std::runtime_error("there is no type '" + type + "'");
  return {kind, generators.at(type)(contents, engine)};
}

} // namespace

Workload::Workload(const std::string &source) {
  using enum Argument::Kind;
  static const std::map<std::string, Argument::Kind> kinds{
      {"in", Buffer}, {"out", Buffer}, {"scratch", Local}, {"value", Value}};
  std::mt19937_64 engine(source.size());
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string marker, key;
    if (!(words >> marker >> key) || marker != "//!") continue;
    if (key == "global")
      global.assign(std::istream_iterator<size_t>(words), {});
    else if (key == "local")
      local.assign(std::istream_iterator<size_t>(words), {});
    else if (kinds.contains(key))
      arguments.push_back(readArgument(kinds.at(key), words, engine));
  }
}
