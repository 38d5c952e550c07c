#include "Json.h"
#include "Module.h"
#include "Signature.h"
#include "Text.h"
#include "Verbs.h"

#include <algorithm>
#include <bit>

namespace spirv_run {
namespace {

using Kind = weft::Parameter::Kind;

std::string format(const weft::Size &size) {
  return join(std::span(size.values.data(), size.dimensions), ",",
              [](uint64_t value) { return std::to_string(value); });
}

std::string exampleArgument(const weft::Signature &kernel, unsigned index, uint64_t items) {
  const weft::Parameter &parameter = kernel.parameters[index];
  std::string name = nameOf(kernel, index);
  if (!isPlainWord(name, "_.") || ArrayType::parse(name)) name = std::to_string(index);
  if (parameter.kind == Kind::Sampler) return name + "=nearest,clamp_to_edge";
  if (parameter.kind == Kind::Image) return name + ":1x" + std::to_string(items) + "x4xf32";
  const auto element = ElementType::of(parameter.type);
  if (parameter.kind == Kind::Value) return name + (element ? "=1" : ':' + ArrayType{{parameter.size}}.name());

  ArrayType type{{items}, element.value_or(ElementType())};
  // Bytes and structs could stand for anything, so they get room for more.
  if (type.element.size == 1)
    type.shape.push_back(64);
  else if (parameter.type.components != 1)
    type.shape.push_back(std::bit_ceil(parameter.type.components));
  const bool isInput = parameter.kind == Kind::Constant || (parameter.kind == Kind::Global && parameter.readOnly);
  return name + ':' + type.name() + (isInput ? "=iota" : "");
}

std::string exampleCommand(const Command &command, const weft::ProgramInfo &info, const weft::Signature &kernel) {
  const weft::Size &required = kernel.requiredLocalSize;
  const weft::Size global = required.dimensions ? required : weft::Size(256);
  const uint64_t items = required.dimensions ? required.values[0] * required.values[1] * required.values[2] : 256;
  std::string text = "spirv-run " + shellWord(command.module);
  for (const std::string &module : command.linkedModules) text += " --link " + shellWord(module);
  if (info.kernels.size() > 1) text += " -k " + shellWord(kernel.name);
  for (unsigned index = 0; index < kernel.parameters.size(); ++index)
    text += ' ' + exampleArgument(kernel, index, items);
  return text + " --global " + format(global);
}

std::string describe(const weft::Signature &kernel, const std::vector<weft::Remark> &remarks) {
  std::string text = "\nkernel " + demangledName(kernel) + '\n';
  size_t longest = 0;
  for (const weft::Parameter &parameter : kernel.parameters) longest = std::max(longest, parameter.name.size());
  for (unsigned index = 0; const weft::Parameter &parameter : kernel.parameters)
    text += "  " + std::to_string(index++) + "  " + parameter.name +
            std::string(longest - parameter.name.size() + (longest ? 2 : 0), ' ') + typeName(parameter) + '\n';
  if (kernel.localVariableBytes) text += "  local memory: " + counted(kernel.localVariableBytes, "byte") + '\n';
  if (kernel.requiredLocalSize.dimensions) text += "  required local size: " + format(kernel.requiredLocalSize) + '\n';
  if (kernel.requiredSubGroupSize)
    text += "  required sub-group size: " + std::to_string(kernel.requiredSubGroupSize) + '\n';
  for (const weft::Remark &remark : remarks)
    text += "  region " + std::to_string(remark.region) + (remark.line ? ", line " + std::to_string(remark.line) : "") +
            ": " + remark.text + '\n';
  return text;
}

Json toJson(const weft::Signature &kernel) {
  Json parameters = Json::array();
  for (const weft::Parameter &parameter : kernel.parameters)
    parameters.push_back({{"name", parameter.name},
                          {"kind", kindName(parameter)},
                          {"type", parameter.type.name()},
                          {"size", parameter.size},
                          {"read_only", parameter.readOnly}});
  return {{"name", kernel.name},
          {"demangled_name", demangledName(kernel)},
          {"parameters", parameters},
          {"local_memory_bytes", kernel.localVariableBytes},
          {"required_local_size", spirv_run::toJson(kernel.requiredLocalSize)},
          {"required_sub_group_size", kernel.requiredSubGroupSize ? Json(kernel.requiredSubGroupSize) : Json()}};
}

/// Adds what concerns the whole module to both forms of the report.
void describeModule(const weft::ProgramInfo &info, std::string &text, Json &json) {
  if (!info.capabilities.empty()) text += "capabilities: " + join(info.capabilities, ", ") + '\n';
  if (!info.extensions.empty()) text += "extensions: " + join(info.extensions, ", ") + '\n';
  json["capabilities"] = info.capabilities;
  json["extensions"] = info.extensions;
  Json &constants = json["specialization_constants"] = Json::array();
  for (const weft::SpecializationConstant &constant : info.specializationConstants) {
    const ElementType type = ElementType::of(constant.type).value_or(ElementType{.size = sizeof constant.defaultBits});
    const Number value = type.load(reinterpret_cast<const std::byte *>(&constant.defaultBits));
    text += "specialization constant " + std::to_string(constant.id) +
            (constant.name.empty() ? "" : ' ' + constant.name) + ": " + constant.type.name() + " = " +
            type.format(value) + '\n';
    constants.push_back({{"id", constant.id},
                         {"name", constant.name},
                         {"type", constant.type.name()},
                         {"default", spirv_run::toJson(type, value)}});
  }
}

} // namespace

Status inspect(const Command &command) {
  const weft::Program program = loadProgram(command.showsRemarks ? withSourceLines(command) : command);
  std::string text;
  Json json;
  describeModule(program.info(), text, json);

  std::string examples;
  Json &kernels = json["kernels"] = Json::array();
  for (const weft::Kernel &kernel : chosenKernels(program, command)) {
    std::vector<weft::Remark> remarks;
    if (command.showsRemarks) remarks = kernel.emit(weft::stageNames().back(), command.range, command.cpu).remarks;
    const std::string example = exampleCommand(command, program.info(), kernel.signature());
    text += describe(kernel.signature(), remarks);
    examples += "  " + example + '\n';
    kernels.push_back(toJson(kernel.signature()));
    if (command.showsRemarks) kernels.back()["remarks"] = spirv_run::toJson(remarks);
    kernels.back()["command"] = example;
  }
  text += kernels.empty() ? "\nThere are no kernels.\n" : "\nTo run, with sizes and contents to suit:\n" + examples;

  OutputFiles files;
  report(command, printable(text), json, files);
  return Status::Success;
}

} // namespace spirv_run
