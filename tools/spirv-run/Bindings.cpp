#include "Bindings.h"

#include "Contents.h"
#include "Images.h"
#include "Signature.h"
#include "Status.h"
#include "Text.h"

#include <algorithm>

namespace spirv_run {
namespace {

using Kind = weft::Parameter::Kind;

std::map<unsigned, Declaration> match(const weft::Signature &kernel, const std::vector<std::string> &words) {
  std::map<unsigned, Declaration> matched;
  std::vector<std::string_view> unnamed;
  for (const std::string &word : words) {
    const Declaration declaration = parseDeclaration(word);
    if (declaration.name.empty()) {
      unnamed.push_back(word);
      continue;
    }
    const unsigned index = findParameter(kernel, declaration.name);
    if (!matched.emplace(index, declaration).second)
      refuse("argument " + inQuotes(nameOf(kernel, index)) + " is given twice");
  }
  for (unsigned open = 0; const std::string_view word : unnamed) {
    while (matched.contains(open)) ++open;
    if (open >= kernel.parameters.size()) refuse("no parameter is left for the argument " + inQuotes(word));
    matched.emplace(open, parseDeclaration(word));
  }
  return matched;
}

/// A pointer to bytes or to a struct says nothing of what is in the buffer, and neither do a file's raw bytes.
void checkElements(const weft::Parameter &parameter, ElementType given, bool isRaw) {
  const auto wanted = ElementType::of(parameter.type);
  const bool isBytePointer = parameter.kind != Kind::Value && parameter.type.bits == 8;
  if (!wanted || wanted->isLike(given) || isBytePointer || parameter.kind == Kind::Image || (isRaw && given.size == 1))
    return;
  refuse("its elements are " + given.name() + ", but the kernel takes " + wanted->name());
}

/// Without contents it is zeroed.
Array makeArray(const weft::Parameter &parameter, const Declaration &declaration, const Generation &generation) {
  Contents contents = declaration.contents ? makeContents(*declaration.contents, declaration.type, generation)
                                           : Contents{Array(*declaration.type)};
  checkElements(parameter, contents.array.type.element, contents.isRaw);
  return std::move(contents.array);
}

std::vector<std::byte> makeBytes(const weft::Parameter &parameter, Declaration declaration, Generation generation) {
  const auto element = ElementType::of(parameter.type);
  const unsigned components = parameter.type.components;
  if (!declaration.type && !declaration.contents->starts_with('@')) {
    if (!element) refuse("a struct is given as its bytes, as in " + std::to_string(parameter.size) + "xu8=@FILE");
    declaration.type = {components == 1 ? std::vector<uint64_t>() : std::vector<uint64_t>{components}, *element};
    generation.isSignless = true;
  }
  Array value = makeArray(parameter, declaration, generation);
  if (components == 3 && value.bytes.size() * 4 == parameter.size * 3) value.bytes.resize(parameter.size);
  if (value.bytes.size() != parameter.size)
    refuse("it is " + value.type.name() + ", but the kernel takes " +
           (element ? "one value of type " : "a struct of ") + typeName(parameter));
  return std::move(value.bytes);
}

weft::LocalMemory makeLocalMemory(const weft::Parameter &parameter, const Declaration &declaration) {
  if (!declaration.type || declaration.contents) refuse("local memory has a size but no contents, as in 256xf32");
  checkElements(parameter, declaration.type->element, true);
  return {declaration.type->bytes()};
}

void bind(weft::Kernel &kernel, unsigned index, const Declaration &declaration, uint64_t seed, Arguments &arguments) {
  const bool isMember = memberPointerAt(kernel.signature(), index).has_value();
  const weft::Parameter parameter =
      isMember ? weft::Parameter{.kind = Kind::Global} : kernel.signature().parameters[index];
  const Generation generation{.seed = seed, .stream = index};
  const auto set = [&](const auto &value) {
    kernel.set(index, value);
    arguments.values.emplace(index, value);
  };
  if (parameter.kind == Kind::Value) return set(makeBytes(parameter, declaration, generation));
  if (parameter.kind == Kind::Local) return set(makeLocalMemory(parameter, declaration));
  if (parameter.kind == Kind::Sampler) return set(parseSampler(declaration.contents.value_or("")));
  if (declaration.contents == "null" && !isMember) return set(nullptr);
  if (!declaration.type && !declaration.contents->starts_with('@'))
    refuse("it needs a size and a type, as in 16x16x" + ElementType::of(parameter.type).value_or(ElementType()).name() +
           "=1, or a file, as in @FILE.npy");
  arguments.arrays.emplace(index, makeArray(parameter, declaration, generation));
}

Arguments bindAll(weft::Kernel &kernel, const std::vector<std::string> &words, uint64_t seed,
                  Completeness completeness) {
  const weft::Signature &signature = kernel.signature();
  const auto declarations = match(signature, words);
  Arguments arguments;
  for (const auto &[index, declaration] : declarations)
    concerning("argument " + inQuotes(nameOf(signature, index)),
               [&] { bind(kernel, index, declaration, seed, arguments); });
  std::vector<std::string> missing;
  for (unsigned index = 0; index < signature.parameters.size(); ++index)
    if (!declarations.contains(index)) missing.push_back(inQuotes(nameOf(signature, index)));
  if (!missing.empty() && completeness == Completeness::AllArguments)
    refuse((missing.size() == 1 ? "missing argument " : "missing arguments ") + join(missing, ", "));
  return arguments;
}

} // namespace

Arguments bindArguments(weft::Kernel &kernel, const std::vector<std::string> &words, uint64_t seed,
                        Completeness completeness) {
  try {
    return bindAll(kernel, words, seed, completeness);
  } catch (const weft::Error &error) {
    throw weft::Error(error.kind(), error.what() + ("\n  the kernel is " + format(kernel.signature())));
  }
}

} // namespace spirv_run
