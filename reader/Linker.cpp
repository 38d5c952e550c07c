#include "reader/Linker.h"

#include "ir/KernelIr.h"
#include "ir/Translation.h"
#include "ir/functions/Functions.h"
#include "reader/Body.h"
#include "reader/Kernels.h"
#include "weft/Error.h"

namespace weft::reader {
namespace {

/// The prefix keeps a module's names apart from those of builtins, intrinsics and the C library.
std::string nameInOutput(const char *prefix, Symbol symbol) {
  const std::string_view name = symbol.unit->spirv.name(*symbol.instruction);
  return prefix + (name.empty() ? std::to_string(symbol.instruction->resultNumber) : std::string(name));
}

void initialize(llvm::GlobalVariable &global, Unit &unit, Id initializer) {
  llvm::Constant *value = unit.constants.get(initializer);
  if (!value) initializer.user->refuse("an initializer that must be computed at run time is not supported");
  if (global.getAddressSpace() == ir::workgroupAddressSpace) {
    if (!value->isNullValue()) initializer.user->refuse("Workgroup variables with initializers are not supported");
    return;
  }
  if (value->getType() != global.getValueType())
    initializer.fail("has the type " + describe(value->getType()) + ", not " + describe(global.getValueType()));
  global.setInitializer(value);
}

/// The name by which the host may read and write a variable. DPC++ gives it with a decoration from before the
/// extension was published.
std::optional<std::string_view> hostNameOf(Symbol symbol) {
  for (const Decoration kind : {Decoration::HostAccessINTEL, Decoration::PreviewHostAccessINTEL}) {
    if (std::optional<Operands> operands = symbol.unit->spirv.decoration(*symbol.instruction, kind)) {
      operands->literal(); // Which of the two the host means to do.
      return operands->string();
    }
  }
  return std::nullopt;
}

} // namespace

Linker::Linker(llvm::Module &output, std::span<const std::string_view> modules,
               std::span<const SpecializationValues> values)
    : output(output), sourceLines(output) {
  for (const std::string_view module : modules) {
    Unit &unit = units.emplace_back(module, modules.size() > 1 ? units.size() + 1 : 0, *this, output);
    if (!values.empty()) unit.specializationValues = values[units.size() - 1];
    addExports(unit);
    if (unit.spirv.hasSourceLines()) sourceLines.enable();
  }
}

void Linker::addExports(Unit &unit) {
  for (const Op op : {Op::Function, Op::Variable, Op::UntypedVariableKHR}) {
    for (const Instruction *instruction : unit.spirv.all(op)) {
      const std::optional<Linkage> linkage = unit.spirv.linkage(*instruction);
      if (!linkage || linkage->type == LinkageType::Import) continue;
      const Export candidate{{&unit, instruction}, linkage->type};
      const auto [entry, isFirst] = exports.try_emplace(linkage->name, candidate);
      if (isFirst || candidate.type == LinkageType::LinkOnceODR) continue;
      if (entry->second.type == LinkageType::LinkOnceODR)
        entry->second = candidate;
      else
        entry->second.isAmbiguous = true;
    }
  }
}

llvm::Constant *Linker::findInOtherLanguage(Symbol symbol) const {
  const std::optional<Linkage> linkage = other ? symbol.unit->spirv.linkage(*symbol.instruction) : std::nullopt;
  llvm::Constant *found = linkage && !exports.contains(linkage->name) ? other->declareExport(linkage->name) : nullptr;
  if (found)
    symbol.instruction->require(llvm::isa<llvm::Function>(found) != isVariable(*symbol.instruction),
                                "'" + llvm::Twine(linkage->name) +
                                    "' is a function in one module and a variable in another");
  return found;
}

Symbol Linker::resolve(Symbol symbol) const {
  const Instruction &instruction = *symbol.instruction;
  const std::optional<Linkage> linkage = symbol.unit->spirv.linkage(instruction);
  if (!linkage || linkage->type == LinkageType::Export) return symbol;
  const auto found = exports.find(linkage->name);
  const std::string name = "'" + std::string(linkage->name) + "'";
  if (found == exports.end()) instruction.refuse("unresolved import " + name + ": no module defines it");
  instruction.require(!found->second.isAmbiguous, name + " is exported more than once");
  instruction.require(isVariable(*found->second.symbol.instruction) == isVariable(instruction),
                      name + " is a function in one module and a variable in another");
  return found->second.symbol;
}

llvm::Function *Linker::function(Symbol symbol, FloatMode mode) {
  if (llvm::Constant *found = findInOtherLanguage(symbol)) return llvm::cast<llvm::Function>(found);
  symbol = resolve(symbol);
  llvm::Function *&function = functions[{symbol.instruction, mode}];
  if (!function) {
    function = declareFunction(symbol);
    pendingDefinitions.emplace_back(
        [symbol, function, mode] { Body(*symbol.unit, *symbol.instruction, *function, mode).translate(); });
  }
  return function;
}

llvm::Function *Linker::declareFunction(Symbol symbol) {
  Unit &unit = *symbol.unit;
  const auto parameters = unit.spirv.parameters(*symbol.instruction);
  llvm::SmallVector<llvm::Type *> types;
  for (const Instruction *parameter : parameters) types.push_back(unit.types.sized(parameter->type()).ir);
  llvm::Type *result = unit.types.result(*symbol.instruction).ir;
  llvm::Function *function =
      ir::createFunction(output, llvm::FunctionType::get(result, types, false), nameInOutput("function.", symbol));

  llvm::SmallVector<llvm::AttributeSet> attributes;
  for (auto [parameter, argument] : llvm::zip(parameters, function->args())) {
    argument.setName(unit.spirv.name(*parameter));
    llvm::AttrBuilder builder(output.getContext());
    if (unit.spirv.hasAttribute(*parameter, FunctionParameterAttribute::ByVal)) {
      const Type *pointee = unit.types.pointee(unit.types.get(parameter->type()));
      if (!pointee) parameter->fail("a ByVal parameter must point to a type that has a size");
      if (unit.types.bytes(*pointee) > ir::limits::argumentBytes) parameter->refuse("the parameter is too large");
      builder.addByValAttr(pointee->ir);
      builder.addAlignmentAttr(unit.constants.alignment(*parameter).value_or(pointee->elementAlignment));
    }
    attributes.push_back(llvm::AttributeSet::get(output.getContext(), builder));
  }
  function->setAttributes(
      llvm::AttributeList::get(output.getContext(), function->getAttributes().getFnAttrs(), {}, attributes));
  return function;
}

llvm::Function *Linker::functionAddress(Symbol symbol) {
  llvm::Function *target = function(symbol, FloatMode());
  if (!target->getAttributes().hasAttrSomewhere(llvm::Attribute::ByVal)) return target;
  llvm::Function *&address = addresses[target];
  if (!address) address = forwarder(*target, target->getFunctionType());
  return address;
}

llvm::Function *Linker::forwarder(llvm::Function &target, llvm::FunctionType *type) {
  llvm::Function *function = ir::createFunction(output, type, target.getName().str());
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(output.getContext(), "entry", function));
  builder.SetCurrentDebugLocation(sourceLines.start(*function));
  llvm::SmallVector<llvm::Value *> arguments;
  for (auto [given, taken] : llvm::zip(function->args(), target.args())) {
    given.setName(taken.getName());
    arguments.push_back(&given);
    if (given.getType() != taken.getType())
      arguments.back() = builder.CreateAlignedLoad(taken.getType(), &given, llvm::Align(1));
  }
  llvm::CallInst *call = builder.CreateCall(&target, arguments);
  call->setAttributes(target.getAttributes());
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  return function;
}

llvm::Constant *Linker::variable(Symbol symbol) {
  if (llvm::Constant *builtin = builtinVariables.find(*symbol.unit, *symbol.instruction)) return builtin;
  if (llvm::Constant *found = findInOtherLanguage(symbol)) return found;
  symbol = resolve(symbol);
  if (const auto found = variables.find(symbol.instruction); found != variables.end()) return found->second;
  llvm::Constant *address = declareVariable(symbol);
  return variables[symbol.instruction] = address;
}

llvm::Constant *Linker::declareVariable(Symbol symbol) {
  const Variable variable(*symbol.unit, *symbol.instruction);
  const bool isLocal = variable.storage == StorageClass::Workgroup;
  const bool isConstant =
      variable.storage == StorageClass::UniformConstant ||
      (variable.initializer && symbol.unit->spirv.decoration(*symbol.instruction, Decoration::Constant));
  // Producers give the Function class to what LLVM had as a global in its default address space.
  const bool isShared = variable.storage == StorageClass::CrossWorkgroup || variable.storage == StorageClass::Function;
  if (!isLocal && !isConstant && !isShared)
    symbol.instruction->refuse("variables in " + nameOf(variable.storage) + " storage are not supported");

  llvm::Type *type = variable.type->ir;
  auto *global =
      new llvm::GlobalVariable(output, type, isConstant && !isLocal, llvm::GlobalValue::InternalLinkage,
                               isLocal ? llvm::UndefValue::get(type) : zeroOf(type), nameInOutput("variable.", symbol),
                               nullptr, llvm::GlobalValue::NotThreadLocal, isLocal ? ir::workgroupAddressSpace : 0);
  global->setAlignment(variable.alignment);
  if (const std::optional<std::string_view> name = hostNameOf(symbol); name && !isLocal) {
    global->setConstant(false);
    global->addAttribute(ir::hostNameAttribute, *name);
  }
  if (variable.initializer)
    pendingDefinitions.emplace_back(
        [global, symbol, id = *variable.initializer] { initialize(*global, *symbol.unit, id); });
  return llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(global,
                                                              llvm::PointerType::getUnqual(output.getContext()));
}

llvm::Function *Linker::builtin(const std::string &stem, llvm::FunctionType *type, const Instruction &caller) {
  return ir::declareBuiltin(output, stem, type, caller.position());
}

llvm::BasicBlock &Linker::scratchBlock() {
  if (!scratch) {
    llvm::FunctionType *type = llvm::FunctionType::get(llvm::Type::getVoidTy(output.getContext()), false);
    scratch = llvm::BasicBlock::Create(output.getContext(), "", ir::createFunction(output, type, ""));
  }
  return *scratch;
}

std::vector<ir::Kernel> Linker::declareKernels() {
  // The host may use a variable that no kernel does.
  for (Unit &unit : units)
    for (const Op op : {Op::Variable, Op::UntypedVariableKHR})
      for (const Instruction *instruction : unit.spirv.all(op))
        if (hostNameOf({&unit, instruction})) variable({&unit, instruction});
  return findKernels(*this);
}

llvm::Constant *Linker::declareExport(std::string_view name) {
  const auto found = exports.find(name);
  if (found == exports.end()) return nullptr;
  const Symbol symbol = found->second.symbol;
  symbol.instruction->require(!found->second.isAmbiguous, "'" + llvm::Twine(name) + "' is exported more than once");
  return isVariable(*symbol.instruction) ? variable(symbol) : function(symbol, FloatMode());
}

bool Linker::definePending() {
  const bool hasWork = !pendingDefinitions.empty();
  for (; !pendingDefinitions.empty(); pendingDefinitions.pop_front()) pendingDefinitions.front()();
  return hasWork;
}

void Linker::finish(std::span<ir::Kernel> kernels) {
  if (scratch) std::exchange(scratch, nullptr)->getParent()->eraseFromParent();
  builtinVariables.replaceWithCalls();
  for (const auto &[call, symbol, site] : openClCalls) {
    try {
      ir::translateOpenClCall(*call, symbol);
    } catch (const Error &error) {
      site->refuse(error.what());
    }
  }
  exposeKernels(*this, kernels);
}

void Linker::refuse(const ir::BadCall &bad) const {
  if (const auto site = callSites.find(bad.call); site != callSites.end()) site->second->refuse(bad.reason);
}

} // namespace weft::reader
