#include "Signature.h"

#include "Status.h"
#include "Text.h"

#include <algorithm>
#include <cxxabi.h>
#include <memory>

namespace spirv_run {
namespace {

using Kind = weft::Parameter::Kind;

/// Every byte of every parameter has an index.
unsigned findMemberPointer(const weft::Signature &kernel, unsigned index, std::string_view offsetText) {
  const auto &parameters = kernel.parameters;
  const std::string name = inQuotes(nameOf(kernel, index));
  if (index >= parameters.size() || parameters[index].kind != Kind::Value ||
      parameters[index].type.kind != weft::Type::Kind::Unknown)
    refuse("parameter " + name + " is not a struct");
  const auto offset = parseCount(offsetText);
  if (!offset || *offset % sizeof(void *) != 0 || *offset / sizeof(void *) >= parameters[index].size / sizeof(void *))
    refuse(inQuotes(offsetText) + " is not the offset of a pointer in the " + typeName(parameters[index]) + " of " +
           name);
  uint64_t position = parameters.size() + *offset;
  for (unsigned earlier = 0; earlier < index; ++earlier) position += parameters[earlier].size;
  return position;
}

} // namespace

std::string demangledName(const weft::Signature &kernel) {
  if (!kernel.name.starts_with("_Z")) return kernel.name;
  const std::string_view typeName = "_ZTS";
  const char *mangled = kernel.name.c_str() + (kernel.name.starts_with(typeName) ? typeName.size() : 0);
  const std::unique_ptr<char, void (*)(void *)> text(abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr),
                                                     std::free);
  return text ? text.get() : kernel.name;
}

std::optional<MemberPointer> memberPointerAt(const weft::Signature &kernel, unsigned index) {
  if (index < kernel.parameters.size()) return std::nullopt;
  MemberPointer member{0, index - static_cast<unsigned>(kernel.parameters.size())};
  while (member.offset >= kernel.parameters[member.parameter].size)
    member.offset -= kernel.parameters[member.parameter++].size;
  return member;
}

std::string nameOf(const weft::Signature &kernel, unsigned index) {
  if (const auto member = memberPointerAt(kernel, index))
    return nameOf(kernel, member->parameter) + '+' + std::to_string(member->offset);
  const std::string &name = kernel.parameters[index].name;
  const bool isUsable = !name.empty() && std::ranges::count(kernel.parameters, name, &weft::Parameter::name) == 1;
  return isUsable ? name : std::to_string(index);
}

unsigned findParameter(const weft::Signature &kernel, std::string_view name) {
  for (unsigned index = 0; index < kernel.parameters.size(); ++index)
    if (nameOf(kernel, index) == name) return index;
  if (const size_t plus = name.rfind('+'); plus != std::string_view::npos)
    return findMemberPointer(kernel, findParameter(kernel, name.substr(0, plus)), name.substr(plus + 1));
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
