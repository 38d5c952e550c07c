#include "Module.h"

#include "Bindings.h"
#include "Files.h"
#include "Signature.h"
#include "Text.h"

#include <algorithm>
#include <iostream>
#include <set>

namespace spirv_run {
namespace {

std::pair<uint32_t, weft::Constant> parseConstant(std::string_view word, const weft::ProgramInfo &info) {
  const std::vector<std::string_view> sides = split(word, '=');
  if (sides.size() != 2) refuse("this is not of the form ID=VALUE");
  const auto &constants = info.specializationConstants;
  const auto constant = std::ranges::find_if(constants, [&](const weft::SpecializationConstant &each) {
    return parseCount(sides[0]) == each.id || (each.name == sides[0] && !each.name.empty());
  });
  if (constant == constants.end())
    refuse("there is no specialization constant " + inQuotes(sides[0]) +
           (constants.empty() ? ""
                              : ", only " + join(constants, ", ", [](auto &each) { return std::to_string(each.id); })));

  if (constant->type.kind == weft::Type::Kind::Bool) {
    const bool isTrue = sides[1] == "true" || sides[1] == "1";
    if (!isTrue && sides[1] != "false" && sides[1] != "0") refuse(inQuotes(sides[1]) + " is neither true nor false");
    return {constant->id, isTrue};
  }
  const auto type = ElementType::of(constant->type);
  if (!type) refuse("a value of type " + constant->type.name() + " cannot be given");
  uint64_t bits = 0;
  type->store(type->parse(sides[1], true), reinterpret_cast<std::byte *>(&bits));
  return {constant->id, {bits, type->size}};
}

} // namespace

std::vector<std::string> modulePaths(const Command &command) {
  std::vector<std::string> paths{command.module};
  paths.insert(paths.end(), command.linkedModules.begin(), command.linkedModules.end());
  return paths;
}

Command withSourceLines(Command command) {
  if (std::ranges::any_of(modulePaths(command), weft::Source::isNamedBy)) command.buildOptions += " -g";
  return command;
}

std::map<uint32_t, weft::Constant> parseConstants(const Command &command, const weft::ProgramInfo &info) {
  std::map<uint32_t, weft::Constant> constants;
  for (const std::string &word : command.constants) {
    const auto [id, value] = concerning("--spec " + word, [&] { return parseConstant(word, info); });
    constants.insert_or_assign(id, value);
  }
  return constants;
}

weft::Program loadProgram(const Command &command) {
  const std::vector<std::string> paths = modulePaths(command);
  weft::BuildOptions options{.width = command.width, .compilerOptions = command.buildOptions};
  if (std::ranges::all_of(paths, weft::Source::isNamedBy) && !command.constants.empty())
    refuse("OpenCL C has no specialization constants; use --build-options -DNAME=VALUE");
  if (std::ranges::none_of(paths, weft::Source::isNamedBy) && !command.buildOptions.empty())
    refuse("--build-options is for OpenCL C, in a file whose name ends in .cl");

  std::vector<std::string> modules;
  std::vector<weft::Source> sources;
  for (const std::string &path : paths) {
    if (weft::Source::isNamedBy(path))
      sources.push_back({readFile(path), path});
    else
      modules.push_back(readFile(path));
  }
  const auto link = [&] { return weft::Program::link({modules.begin(), modules.end()}, sources, options); };
  // clang's diagnostics name their files themselves.
  const auto build = [&] { return sources.empty() ? concerning(join(paths, ", "), link) : link(); };
  weft::Program program = build();
  static std::set<std::string> warnings; // Some verbs build the same source many times.
  if (warnings.insert(program.log()).second) std::cerr << printable(program.log());
  if (command.constants.empty()) return program;

  // Only the program as it is by default can tell what types the values have.
  options.constants = parseConstants(command, program.info());
  return build();
}

weft::Kernel namedKernel(const weft::Program &program, const Command &command) {
  const auto &kernels = program.info().kernels;
  const bool isDemangled = !std::ranges::contains(kernels, command.kernel, &weft::Signature::name) &&
                           std::ranges::count(kernels, command.kernel, demangledName) == 1;
  return program.kernel(isDemangled ? std::ranges::find(kernels, command.kernel, demangledName)->name : command.kernel);
}

std::vector<weft::Kernel> chosenKernels(const weft::Program &program, const Command &command) {
  std::vector<weft::Kernel> kernels;
  if (command.kernel.empty() && command.arguments.empty()) {
    for (const weft::Signature &kernel : program.info().kernels) kernels.push_back(program.kernel(kernel.name));
  } else {
    kernels.push_back(namedKernel(program, command));
    bindArguments(kernels.back(), command.arguments, command.seed, Completeness::AnyArguments);
  }
  return kernels;
}

} // namespace spirv_run
