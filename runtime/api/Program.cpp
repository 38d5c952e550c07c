#include "weft/Program.h"

#include "runtime/Kernel.h"
#include "runtime/api/Types.h"
#include "support/Settings.h"

#include <algorithm>
#include <bit>
#include <fstream>
#include <sstream>

namespace weft {
namespace {

void checkConstant(const ProgramInfo &info, uint32_t id, const Constant &value) {
  const auto found = std::ranges::find(info.specializationConstants, id, &SpecializationConstant::id);
  const std::string name = "specialization constant " + std::to_string(id);
  if (found == info.specializationConstants.end()) api::refuse("the program has no " + name);
  if (value.size != (found->type.bits + 7) / 8 && found->type.kind != Type::Kind::Bool)
    api::refuse(name + " is " + found->type.name() + ", but its value has " + std::to_string(value.size) + " bytes");
}

std::string kernelNames(const ProgramInfo &info) {
  std::string names;
  for (const Signature &kernel : info.kernels) names += (names.empty() ? "" : ", ") + kernel.name;
  return names;
}

} // namespace

Program::Program(std::span<const ModuleInput> modules, const BuildOptions &options) {
  if (modules.empty()) api::refuse("a program needs at least one module");
  if (!isValidWidth(options.width))
    api::refuse("the width is " + std::to_string(options.width) + ", but must be a power of two up to 256");
  ProgramInput input{{modules.begin(), modules.end()}};
  for (ModuleInput &module : input.modules)
    for (const auto &[id, value] : options.constants) module.specializationValues[id] = value.bits;
  program = std::make_shared<runtime::Program>(std::move(input), options.width);
  description = std::make_shared<ProgramInfo>(api::describe(program->info()));
  for (const auto &[id, value] : options.constants) checkConstant(info(), id, value);
}

Program::Program(std::string_view module, const BuildOptions &options) : Program(link({module}, options)) {}

Program Program::load(const std::string &path, const BuildOptions &options) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) api::refuse("cannot read '" + path + "': " + std::generic_category().message(errno));
  std::ostringstream contents;
  contents << file.rdbuf();
  if (Source::isNamedBy(path)) return compile({{contents.str(), path}}, options);
  return Program(contents.view(), options);
}

Program Program::link(const std::vector<std::string_view> &modules, const BuildOptions &options) {
  return link(modules, {}, options);
}

Program Program::compile(const std::vector<Source> &sources, const BuildOptions &options) {
  return link({}, sources, options);
}

Program Program::link(const std::vector<std::string_view> &modules, const std::vector<Source> &sources,
                      const BuildOptions &options) {
  std::ranges::for_each(modules, checkModuleSize);
  std::ranges::for_each(sources, checkModuleSize, &Source::text);
  std::vector<ModuleInput> inputs;
  inputs.reserve(modules.size() + sources.size());
  for (const std::string_view module : modules) inputs.push_back({.contents = std::string(module)});
  for (const Source &source : sources)
    inputs.push_back({ModuleInput::Language::OpenClC, source.text, source.path, options.compilerOptions});
  return {inputs, options};
}

const std::string &Program::log() const { return program->translation().log(); }

Kernel Program::kernel(std::string_view name) const {
  const std::vector<abi::KernelInfo> &kernels = program->info().kernels;
  if (kernels.empty()) api::refuse("the program has no kernels");
  const abi::KernelInfo *found = name.empty() && kernels.size() == 1 ? kernels.data() : program->findKernel(name);
  if (!found && name.empty()) api::refuse("the program has several kernels, so name one of: " + kernelNames(info()));
  if (!found) api::refuse("the program has no kernel '" + std::string(name) + "', only: " + kernelNames(info()));
  return {runtime::Kernel(program, *found), {description, &info().kernels[found - kernels.data()]}};
}

} // namespace weft
