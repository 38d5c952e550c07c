#include "Contents.h"

#include "Files.h"
#include "Npy.h"
#include "Status.h"
#include "Text.h"

#include <cmath>
#include <random>

namespace spirv_run {
namespace {

Contents fromFile(const std::string &path, const std::string &file, const std::optional<ArrayType> &type) {
  if (type && !isNpy(file) && !path.ends_with(".npy")) {
    if (file.size() != type->bytes())
      refuse("the file has " + counted(file.size(), "byte") + ", but " + type->name() + " takes " +
             std::to_string(type->bytes()));
    Array array(*type);
    file.copy(reinterpret_cast<char *>(array.bytes.data()), file.size());
    return {std::move(array), true};
  }
  Array array = decodeNpy(file);
  if (type && (!type->element.isLike(array.type.element) || type->count() != array.size()))
    refuse("the file holds " + array.type.name() + ", but " + type->name() + " is wanted");
  if (type) array.type = *type;
  return {std::move(array)};
}

/// Uniform in [low, high). The standard fixes this engine's output but not that of its distributions, so the same seed
/// gives the same contents everywhere only if the scaling is done here.
void fillRandomly(Array &array, const std::vector<std::string_view> &words, const Generation &generation) {
  const ElementType element = array.type.element;
  if (words.size() != 1 && words.size() != 3) refuse("random contents are 'random' or 'random:LOW:HIGH'");
  const Number values = std::ldexp(1.0L, 8 * element.size);
  Number low = element.kind == ElementType::Kind::Signed ? -values / 2 : 0;
  Number high = element.isFloat() ? 1 : low + values;
  if (words.size() == 3) {
    low = element.parse(words[1]);
    // The upper bound is left out, so it may be one past the type's highest value.
    if (element.isFloat() || parseCount(words[2]) != high) high = element.parse(words[2]);
  }
  if (!(low < high) || std::isinf(high - low)) refuse("the bounds of random contents must be finite and rising");

  std::seed_seq seeds{generation.seed, generation.seed >> 32, uint64_t(generation.stream)};
  std::mt19937_64 engine(seeds);
  for (size_t index = 0; index < array.size(); ++index) {
    do { // Rounding can reach the upper bound.
      const Number offset = engine() * 0x1p-64L * (high - low);
      array.set(index, low + (element.isFloat() ? offset : std::floor(offset)));
    } while (array[index] >= high);
  }
}

void fillFromList(Array &array, const std::vector<std::string_view> &words, bool isSignless) {
  if (words.size() != 1 && words.size() != array.size())
    refuse(array.type.name() + " takes " + counted(array.size(), "value") + ", but there are " +
           std::to_string(words.size()));
  std::vector<Number> values;
  values.reserve(words.size());
  for (const std::string_view word : words) values.push_back(array.type.element.parse(word, isSignless));
  for (size_t index = 0; index < array.size(); ++index) array.set(index, values[values.size() == 1 ? 0 : index]);
}

} // namespace

Contents makeContents(std::string_view text, const std::optional<ArrayType> &type, const Generation &generation) {
  if (text.starts_with('@')) {
    const std::string path(text.substr(1));
    const std::string file = readFile(path);
    return concerning(inQuotes(path), [&] { return fromFile(path, file, type); });
  }
  if (!type) refuse(inQuotes(text) + " needs a type and a size before it, as in 256xf32=" + std::string(text));

  Array array(*type);
  if (const auto words = split(text, ':'); words.front() == "random")
    fillRandomly(array, words, generation);
  else if (text != "iota")
    fillFromList(array, split(text, ','), generation.isSignless);
  else
    for (size_t index = 0; index < array.size(); ++index) array.set(index, index);
  return {std::move(array)};
}

} // namespace spirv_run
