#include "frontend/Frontend.h"

#include "frontend/Clang.h"
#include "frontend/Extract.h"
#include "frontend/Instructions.h"
#include "frontend/Kernels.h"
#include "ir/functions/Functions.h"
#include "weft/Error.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace weft::frontend {
namespace {

bool isExported(const GlobalValue *value) { return value && value->hasExternalLinkage() && !value->isDeclaration(); }

void link(Module &program, std::unique_ptr<Module> unit) {
  for (const GlobalValue &value : unit->global_values())
    if (isExported(&value) && isExported(program.getNamedValue(value.getName())))
      throw Error(Error::Kind::InvalidModule, "'" + sourceName(value).str() + "' is defined more than once");
  if (Linker::linkModules(program, std::move(unit)))
    throw Error(Error::Kind::InvalidModule, "the translation units cannot be linked");
}

[[noreturn]] void refuseUndefined(const GlobalValue &value) {
  const std::string name = "'" + sourceName(value).str() + "'";
  throw Error(Error::Kind::Unsupported, isa<Function>(value) ? "the function " + name + " is called but never defined"
                                                             : "the variable " + name + " is used but never defined");
}

/// The program's own variable or function may have the name of `printf`, but not its type.
bool isBuiltIn(const GlobalValue &value) {
  const auto *function = dyn_cast<Function>(&value);
  return function && ir::isOpenClFunction(value.getName()) && (value.getName() != "printf" || function->isVarArg());
}

class Sources final : public ir::FrontEnd {
public:
  Sources(std::unique_ptr<Module> linked, Module &output) : program(std::move(linked)), extractor(*program, output) {
    for (const GlobalValue &value : program->global_values())
      if (isExported(&value)) exports.insert(&value);
  }

  std::vector<ir::Kernel> declareKernels() override {
    std::vector<ir::Kernel> kernels;
    for (Function &original : *program) {
      if (original.getCallingConv() != CallingConv::SPIR_KERNEL || original.isDeclaration()) continue;
      stripDebugInfo(original); // It is a stub around the body, and would show twice in a backtrace.
      auto *function = cast<Function>(extractor.map(original));
      kernels.push_back({describeKernel(original, *function), function, declarationOf(original)});
    }
    return kernels;
  }

  Constant *declareExport(std::string_view name) override {
    GlobalValue *value = program->getNamedValue((kernelBodyPrefix + name).str());
    if (!value) value = program->getNamedValue(name);
    return exports.contains(value) ? extractor.map(*value) : nullptr;
  }

  bool definePending() override {
    const bool hadWork = extractor.definePending();
    for (const Extractor::Import &import : std::exchange(extractor.imports, {})) resolve(import);
    return hadWork;
  }

  void finish(std::span<ir::Kernel>) override {
    for (Function *function : extractor.functions) conformInstructions(*function);
    for (const auto &[original, placeholder] : builtIns) {
      for (User *user : make_early_inc_range(placeholder->users())) {
        auto *call = dyn_cast<CallInst>(user);
        if (!call || call->getCalledFunction() != placeholder) refuseUndefined(*original);
        ir::translateOpenClCall(*call, original->getName());
      }
      placeholder->eraseFromParent();
    }
  }

private:
  void resolve(const Extractor::Import &import) {
    const auto &[original, placeholder] = import;
    Constant *definition = other ? other->declareExport(original->getName()) : nullptr;
    if (!definition && other && original->getName().starts_with(kernelBodyPrefix))
      definition = other->declareExport(sourceName(*original));
    if (!definition) {
      if (!isBuiltIn(*original)) refuseUndefined(*original);
      builtIns.push_back(import);
      return;
    }
    const auto *function = dyn_cast<Function>(definition);
    if (function ? function->getFunctionType() != placeholder->getValueType() : isa<Function>(placeholder))
      throw Error(Error::Kind::InvalidModule, "'" + sourceName(*original).str() + "' has another type in SPIR-V");
    placeholder->replaceAllUsesWith(definition);
    placeholder->eraseFromParent();
  }

  const std::unique_ptr<Module> program;
  DenseSet<const GlobalValue *> exports; ///< Listed first, since a function that has been moved looks undefined.
  Extractor extractor;
  std::vector<Extractor::Import> builtIns;
};

} // namespace

std::unique_ptr<ir::FrontEnd> open(ir::Translation &translation, std::span<ModuleInput *const> sources) {
  LLVMContext &context = translation.module->getContext();
  std::unique_ptr<Module> program = runClang(context, *sources.front(), translation.log);
  for (ModuleInput *source : sources.subspan(1)) link(*program, runClang(context, *source, translation.log));
  return std::make_unique<Sources>(std::move(program), *translation.module);
}

std::string check(LLVMContext &context, ModuleInput &source) {
  std::string log;
  runClang(context, source, log);
  return log;
}

} // namespace weft::frontend
