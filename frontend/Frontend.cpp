#include "frontend/Frontend.h"

#include "frontend/Clang.h"
#include "frontend/Extract.h"
#include "frontend/Instructions.h"
#include "frontend/Kernels.h"
#include "frontend/functions/Functions.h"
#include "ir/CallGraph.h"
#include "ir/KernelIr.h"
#include "weft/Error.h"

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

} // namespace

ir::Translation translate(LLVMContext &context, std::span<ModuleInput> sources) {
  ir::Translation result{ir::createModule(context, "opencl-c")};
  const std::unique_ptr<Module> program = runClang(context, sources.front(), result.log);
  for (ModuleInput &source : sources.subspan(1)) link(*program, runClang(context, source, result.log));

  std::vector<ir::Kernel> kernels;
  for (const auto &[original, function] : extractKernels(*program, *result.module)) {
    kernels.push_back({describeKernel(*original, *function), function});
    result.declarations.push_back(declarationOf(*original));
  }
  for (Function &function : *result.module) conformInstructions(function);
  translateFunctionCalls(*result.module);
  if (const std::optional<ir::BadCall> bad = ir::findBadCall(*result.module))
    throw Error(Error::Kind::Unsupported, bad->reason);
  ir::publishKernels(*result.module, kernels);
  ir::verify(*result.module);

  for (ir::Kernel &kernel : kernels) result.info.kernels.push_back(std::move(kernel.info));
  return result;
}

std::string check(LLVMContext &context, ModuleInput &source) {
  std::string log;
  runClang(context, source, log);
  return log;
}

} // namespace weft::frontend
