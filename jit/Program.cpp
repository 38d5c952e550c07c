#include "jit/Program.h"

#include "frontend/Frontend.h"
#include "ir/KernelIr.h"
#include "jit/CacheEntry.h"
#include "jit/CompilerThread.h"
#include "jit/DiskCache.h"
#include "jit/Pipeline.h"
#include "jit/ProgramModule.h"
#include "jit/check/Sites.h"
#include "reader/Reader.h"
#include "support/Settings.h"
#include "weft/Error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// By default LLVM prints its diagnostics, and ends the process after an error.
struct ErrorCollector : DiagnosticHandler {
  explicit ErrorCollector(std::string &errors) : errors(errors) {}

  bool handleDiagnostics(const DiagnosticInfo &diagnostic) override {
    raw_string_ostream stream(errors);
    DiagnosticPrinterRawOStream printer(stream);
    if (diagnostic.getSeverity() == DS_Error) diagnostic.print(printer);
    return true;
  }

  std::string &errors;
};

void withContext(function_ref<void(LLVMContext &)> work) {
  runOnCompilerThread([&] {
    std::string errors;
    LLVMContext context;
    context.setDiagnosticHandler(std::make_unique<ErrorCollector>(errors));
    work(context);
    if (!errors.empty()) throw Error(Error::Kind::Unsupported, "code generation failed: " + errors);
  });
}

bool isSpirv(const ModuleInput &module) { return module.language == ModuleInput::Language::Spirv; }

std::vector<std::string_view> spirvOf(const ProgramInput &input) {
  std::vector<std::string_view> contents;
  for (const ModuleInput &module : make_filter_range(input.modules, isSpirv)) contents.push_back(module.contents);
  return contents;
}

ir::Translation translate(LLVMContext &context, ProgramInput &input) {
  std::vector<ModuleInput *> sources;
  for (ModuleInput &module : input.modules)
    if (!isSpirv(module)) sources.push_back(&module);
  const std::vector<std::string_view> modules = spirvOf(input);
  const auto values = to_vector(map_range(make_filter_range(input.modules, isSpirv),
                                          [](const ModuleInput &module) { return module.specializationValues; }));
  if (sources.empty()) return reader::read(context, modules, values);
  ir::Translation translation{ir::createModule(context)};
  ir::link(translation, *frontend::open(translation, sources),
           modules.empty() ? nullptr : reader::open(translation, modules, values).get());
  return translation;
}

void dump(const abi::KernelInfo &kernel, const Variant &variant, const Emission &emission) {
  std::string text = "; " + kernel.name + (variant.hot ? ", hot" : ", generic") + (variant.isRival ? ", rival" : "") +
                     (variant.disjointBuffers ? ", disjoint buffers\n" : "\n");
  for (const Remark &remark : emission.remarks)
    text += "; region " + std::to_string(remark.region) + ": " + remark.text + '\n';
  std::fputs((text + emission.text).c_str(), stderr);
}

} // namespace

struct Program::State {
  ProgramInput input;
  std::string hash;
  abi::ModuleInfo info;
  std::vector<std::optional<abi::KernelDeclaration>> declarations;
  std::string log;
  std::unique_ptr<ProgramModule> module;

  Compiled run(const abi::KernelInfo &kernel, const Variant &variant, const Target &target,
               std::string_view lastStage) const {
    Compiled compiled;
    withContext([&](LLVMContext &context) {
      context.setDiscardValueNames(lastStage.empty() && !variant.checked);
      compiled = runPipeline(*module->extract(context, kernel.name), kernel, variant, target, lastStage);
    });
    return compiled;
  }

  /// Also says whether it was found.
  std::pair<Compiled, bool> findOrRun(const abi::KernelInfo &kernel, const Variant &variant) const {
    const std::optional<DiskCache> cache = variant.checked ? std::nullopt : DiskCache::forUser();
    const std::string key = cacheKey(hash, kernel.name, variant);
    if (const std::optional<std::string> entry = cache ? cache->load(key) : std::nullopt)
      if (std::optional<Compiled> compiled = fromCacheEntry(*entry)) return {std::move(*compiled), true};
    Compiled compiled = run(kernel, variant, Target::host(), {});
    if (cache) cache->store(key, toCacheEntry(compiled));
    return {std::move(compiled), false};
  }
};

Program::Program(ProgramInput input) : state(std::make_unique<State>()) {
  for (const ModuleInput &module : input.modules) checkModuleSize(module.contents);
  state->input = std::move(input);
  withContext([&](LLVMContext &context) {
    ir::Translation translation = translate(context, state->input);
    state->module = std::make_unique<ProgramModule>(*translation.module);
    state->info = std::move(translation.info);
    state->declarations = std::move(translation.declarations);
    state->log = std::move(translation.log);
  });
  state->hash = hashProgram(state->input);
}

Program::~Program() = default;

const abi::ModuleInfo &Program::info() const { return state->info; }
const ProgramInput &Program::input() const { return state->input; }
const std::string &Program::log() const { return state->log; }
uint64_t Program::variableBytes() const { return state->module->variableBytes(); }

std::optional<std::span<std::byte>> Program::findVariable(std::string_view name) const {
  return state->module->findVariable(name);
}

const abi::KernelDeclaration *Program::declarationOf(const abi::KernelInfo &kernel) const {
  const std::optional<abi::KernelDeclaration> &declaration = state->declarations[&kernel - state->info.kernels.data()];
  return declaration ? &*declaration : nullptr;
}

uint64_t Program::privateBytes(const abi::KernelInfo &kernel) const {
  uint64_t bytes = 0;
  withContext([&](LLVMContext &context) {
    bytes = ir::measurePrivateVariables(*state->module->extract(context, kernel.name));
  });
  return bytes;
}

Code Program::compile(const abi::KernelInfo &kernel, const Variant &variant) const {
  if (const std::string &stage = settings().dump; !stage.empty()) dump(kernel, variant, emit(kernel, variant, stage));
  auto [compiled, wasCached] = state->findOrRun(kernel, variant);
  auto loaded = std::make_shared<LoadedObject>(compiled.output, state->module->variables());
  Code code{reinterpret_cast<abi::Entry>(loaded->find(entrySymbol)), compiled.scratch, std::move(compiled.traits),
            loaded};
  code.wasCached = wasCached;
  code.hasRival = compiled.hasRival;
  loaded->announce(compiled.output, kernel.name);
  if (variant.checked) {
    quoteSources(compiled.checks, input());
    code.checks = std::make_shared<abi::CheckTable>(std::move(compiled.checks));
  }
  return code;
}

Emission Program::emit(const abi::KernelInfo &kernel, const Variant &variant, std::string_view stage,
                       std::string_view cpu) const {
  if (!is_contained(stageNames(), stage))
    throw Error(Error::Kind::InvalidArgument,
                "unknown stage '" + std::string(stage) + "'; the stages are " + join(stageNames(), ", "));
  if (stage == "spirv") {
    if (!all_of(input().modules, isSpirv))
      throw Error(Error::Kind::InvalidArgument, "OpenCL C does not pass through SPIR-V; its first stage is 'read'");
    return {join(map_range(spirvOf(input()), reader::disassemble), "\n")};
  }
  Compiled compiled =
      state->run(kernel, variant, cpu.empty() ? Target::host() : Target::named(std::string(cpu)), stage);
  return {std::move(compiled.output), std::move(compiled.remarks)};
}

CheckedModule checkModule(ModuleInput &module) {
  checkModuleSize(module.contents);
  CheckedModule checked;
  withContext([&](LLVMContext &context) {
    if (isSpirv(module))
      checked.specializationConstants = reader::readSpecializationConstants(context, module.contents);
    else
      checked.log = frontend::check(context, module);
  });
  return checked;
}

std::vector<std::string_view> stageNames() {
  std::vector<std::string_view> names = pipelineStages();
  names.insert(names.begin(), "spirv");
  return names;
}

HostInfo hostInfo() {
  const Target &host = Target::host();
  return {host.name, abi::vectorBits(host.level), host.defaultSubGroupSize()};
}

} // namespace weft::jit
