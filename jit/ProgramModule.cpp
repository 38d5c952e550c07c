#include "jit/ProgramModule.h"

#include "builtins/Library.h"
#include "builtins/group/GroupCalls.h"
#include "ir/Limits.h"
#include "ir/Rewrites.h"
#include "ir/Translation.h"
#include "jit/backend/Target.h"
#include "jit/kernel/ResolveFunctionPointers.h"
#include "weft/Error.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool isProgramScope(const GlobalValue &value) { return isa<GlobalVariable>(value) && value.getAddressSpace() == 0; }

/// Loads the variables, and leaves declarations in the module. Constants go along, since variables may hold their
/// addresses, but their values stay known.
std::shared_ptr<const LoadedObject> loadVariables(Module &module) {
  auto variables = make_filter_range(module.globals(), isProgramScope);
  if (all_of(variables, [](const GlobalVariable &variable) { return variable.isConstant(); })) return nullptr;
  for (GlobalVariable &variable : variables) {
    variable.setName("weft.variable." + variable.getName());
    variable.setLinkage(GlobalValue::ExternalLinkage);
    variable.setDSOLocal(false);
  }

  ValueToValueMapTy copies;
  const std::unique_ptr<Module> data =
      CloneModule(module, copies, [](const GlobalValue *value) { return isProgramScope(*value); });
  const std::unique_ptr<TargetMachine> machine = Target::host().createMachine(false);
  data->setTargetTriple(machine->getTargetTriple());
  auto loaded = std::make_shared<const LoadedObject>(generateCode(*data, *machine, false), nullptr);
  loaded->find(variables.begin()->getName().str());

  for (GlobalVariable &variable : variables) {
    if (variable.isConstant())
      variable.setLinkage(GlobalValue::AvailableExternallyLinkage);
    else
      variable.setInitializer(nullptr);
  }
  return loaded;
}

} // namespace

ProgramModule::ProgramModule(Module &module) {
  builtins::checkCalls(module);
  builtins::checkGroupCalls(module);
  resolveFunctionPointers(module);
  uint64_t constantBytes = 0;
  for (const GlobalVariable &variable : make_filter_range(module.globals(), isProgramScope))
    (variable.isConstant() ? constantBytes : changeableBytes) +=
        module.getDataLayout().getTypeAllocSize(variable.getValueType());
  if (constantBytes + changeableBytes > ir::limits::variableBytes)
    throw Error(Error::Kind::Unsupported,
                "the program's variables take more than " + std::to_string(ir::limits::variableBytes) + " bytes");
  loadedVariables = loadVariables(module);
  for (const GlobalVariable &variable : module.globals())
    if (variable.hasAttribute(ir::hostNameAttribute))
      hostVariables.try_emplace(variable.getAttribute(ir::hostNameAttribute).getValueAsString().str(),
                                static_cast<std::byte *>(loadedVariables->find(variable.getName().str())),
                                module.getDataLayout().getTypeAllocSize(variable.getValueType()).getFixedValue());
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(module, stream);
}

std::optional<std::span<std::byte>> ProgramModule::findVariable(std::string_view name) const {
  const auto found = hostVariables.find(name);
  return found == hostVariables.end() ? std::nullopt : std::optional(found->second);
}

std::unique_ptr<Module> ProgramModule::extract(LLVMContext &context, const std::string &kernel) const {
  std::unique_ptr<Module> module = cantFail(getLazyBitcodeModule(MemoryBufferRef(bitcode, kernel), context));
  Function *root = module->getFunction(kernel);
  for (SmallVector<Function *> work = {root}; !work.empty();) {
    Function *function = work.pop_back_val();
    if (!function->isMaterializable()) continue;
    cantFail(function->materialize());
    for (Instruction &instruction : instructions(*function))
      if (const auto *call = dyn_cast<CallInst>(&instruction)) work.push_back(call->getCalledFunction());
  }
  for (Function &function : *module)
    if (function.isMaterializable()) function.deleteBody();
  cantFail(module->materializeAll());
  ir::eraseUnused(*module, *root);
  return module;
}

} // namespace weft::jit
