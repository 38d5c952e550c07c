#include "jit/Program.h"

#include "jit/CacheEntry.h"
#include "jit/CompilerThread.h"
#include "jit/DiskCache.h"
#include "jit/Pipeline.h"
#include "jit/ProgramModule.h"
#include "reader/Reader.h"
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

} // namespace

struct Program::State {
  std::vector<std::string> sources;
  std::string hash;
  abi::ModuleInfo info;
  std::optional<ProgramModule> module;

  Compiled run(const abi::KernelInfo &kernel, const Variant &variant, const Target &target,
               std::string_view lastStage) const {
    Compiled compiled;
    withContext([&](LLVMContext &context) {
      context.setDiscardValueNames(lastStage.empty());
      compiled = runPipeline(*module->extract(context, kernel.name), kernel, variant, target, lastStage);
    });
    return compiled;
  }

  Compiled findOrRun(const abi::KernelInfo &kernel, const Variant &variant) const {
    const std::optional<DiskCache> cache = DiskCache::forUser();
    const std::string key = cacheKey(hash, kernel.name, variant);
    if (const std::optional<std::string> entry = cache ? cache->load(key) : std::nullopt)
      if (std::optional<Compiled> compiled = fromCacheEntry(*entry)) return std::move(*compiled);
    Compiled compiled = run(kernel, variant, Target::host(), {});
    if (cache) cache->store(key, toCacheEntry(compiled));
    return compiled;
  }
};

Program::Program(std::span<const std::string_view> modules, const std::map<uint32_t, uint64_t> &specializationValues)
    : state(std::make_unique<State>()) {
  state->sources.assign(modules.begin(), modules.end());
  state->hash = hashProgram(modules, specializationValues);
  withContext([&](LLVMContext &context) {
    reader::Translation translation = reader::read(context, modules, specializationValues);
    state->module.emplace(*translation.module);
    state->info = std::move(translation.info);
  });
}

Program::~Program() = default;

const abi::ModuleInfo &Program::info() const { return state->info; }

Code Program::compile(const abi::KernelInfo &kernel, const Variant &variant) const {
  Compiled compiled = state->findOrRun(kernel, variant);
  auto loaded = std::make_shared<LoadedObject>(compiled.output, state->module->variables());
  return {reinterpret_cast<abi::Entry>(loaded->find(entrySymbol)), compiled.scratch, std::move(compiled.traits),
          loaded};
}

Emission Program::emit(const abi::KernelInfo &kernel, const Variant &variant, std::string_view stage,
                       std::string_view cpu) const {
  if (!is_contained(stageNames(), stage))
    throw Error(Error::Kind::InvalidArgument,
                "unknown stage '" + std::string(stage) + "'; the stages are " + join(stageNames(), ", "));
  if (stage == "spirv") return {join(map_range(state->sources, reader::disassemble), "\n")};
  Compiled compiled =
      state->run(kernel, variant, cpu.empty() ? Target::host() : Target::named(std::string(cpu)), stage);
  return {std::move(compiled.output), std::move(compiled.remarks)};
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
