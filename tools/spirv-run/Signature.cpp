#include "Signature.h"

#include "Status.h"
#include "Text.h"

#include <algorithm>

#include <cxxabi.h>
#include <memory>

namespace spirv_run {

using Kind = weft::Parameter::Kind;

std::string demangledName(const weft::Signature &kernel) {
  if (!kernel.name.starts_with("_Z")) return kernel.name;
  const std::string_view typeName = "_ZTS";
  const char *mangled = kernel.name.c_str() + (kernel.name.starts_with(typeName) ? typeName.size() : 0);
  const std::unique_ptr<char, void (*)(void *)> text(abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr),
                                                     std::free);
  return text ? text.get() : kernel.name;
}

std::string nameOf(const weft::Signature &kernel, unsigned index) {
  const std::string &name = kernel.parameters[index].name;
  const bool isUsable = !name.empty() && std::ranges::count(kernel.parameters, name, &weft::Parameter::name) == 1;
  return isUsable ? name : std::to_string(index);
}

unsigned findParameter(const weft::Signature &kernel, std::string_view name) {
  for (unsigned index = 0; index < kernel.parameters.size(); ++index)
    if (nameOf(kernel, index) == name) return index;
  const auto index = parseCount(name);
  if (!index || *index >= kernel.parameters.size()) refuse("there is no parameter " + inQuotes(name));
  return *index;
}

std::string kindName(const weft::Parameter &parameter) {
  return std::array{"value", "global", "constant", "local", "image", "sampler"}[static_cast<int>(parameter.kind)];
}

std::string typeName(const weft::Parameter &parameter) {
  if (parameter.kind == Kind::Image || parameter.kind == Kind::Sampler) return kindName(parameter);
  if (parameter.kind != Kind::Value)
    return kindName(parameter) + (parameter.readOnly && parameter.kind == Kind::Global ? " const " : " ") +
           parameter.type.name() + '*';
  return parameter.type.kind == weft::Type::Kind::Unknown ? counted(parameter.size, "byte") : parameter.type.name();
}

std::string format(const weft::Signature &kernel) {
  std::vector<std::string> parameters(kernel.parameters.size());
  for (unsigned index = 0; index < parameters.size(); ++index)
    parameters[index] = nameOf(kernel, index) + ": " + typeName(kernel.parameters[index]);
  return kernel.name + '(' + join(parameters, ", ") + ')';
}

} // namespace spirv_run
