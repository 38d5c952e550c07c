#include "reader/SpirvModule.h"

#include <llvm/ADT/STLExtras.h>

namespace weft::reader {
namespace {

/// The instruction whose operands `op` continues, under SPV_INTEL_long_composites.
std::optional<Op> continuedBy(Op op) {
  switch (op) {
  case Op::TypeStructContinuedINTEL: return Op::TypeStruct;
  case Op::ConstantCompositeContinuedINTEL: return Op::ConstantComposite;
  case Op::SpecConstantCompositeContinuedINTEL: return Op::SpecConstantComposite;
  case Op::CompositeConstructContinuedINTEL: return Op::CompositeConstruct;
  default: return std::nullopt;
  }
}

} // namespace

SpirvModule::SpirvModule(std::string_view module, uint32_t moduleNumber)
    : binary(module, moduleNumber), instructions(binary.instructions()) {
  joinContinuations();
  markFunctions();
  definitions.reserve(std::min<size_t>(binary.idBound(), instructions.size()));
  for (const Instruction &instruction : instructions) index(instruction);
  checkModel();
}

void SpirvModule::joinContinuations() {
  Instruction *head = nullptr;
  for (Instruction &instruction : instructions) {
    const std::optional<Op> continued = continuedBy(instruction.op);
    if (!continued) {
      if (instruction.op != Op::Nop) head = &instruction;
      continue;
    }
    instruction.require(head && head->op == *continued, "there is nothing before it to continue");
    if (joinedOperands.empty() || joinedOperands.back().data() != head->words.data())
      joinedOperands.emplace_back(head->words.begin(), head->words.end());
    llvm::append_range(joinedOperands.back(), instruction.words);
    head->words = joinedOperands.back();
    instruction.op = Op::Nop;
  }
}

void SpirvModule::markFunctions() {
  const Instruction *function = nullptr;
  for (Instruction &instruction : instructions) {
    instruction.inFunction = function != nullptr;
    if (instruction.op == Op::Function) {
      instruction.require(!function, "the function before this one has no OpFunctionEnd");
      function = &instruction;
    } else if (instruction.op == Op::FunctionEnd) {
      if (!function) instruction.fail("there is no function to end");
      functionEnds[function->resultNumber] = &instruction;
      function = nullptr;
    }
  }
  if (function) function->fail("the module is truncated within this function");
}

void SpirvModule::index(const Instruction &instruction) {
  if (!instruction.inFunction) outsideFunctions.push_back(&instruction);
  if (instruction.resultNumber && !definitions.try_emplace(instruction.resultNumber, &instruction).second)
    instruction.result().fail("is defined twice");

  Operands operands = instruction.operands();
  switch (instruction.op) {
  case Op::Name: {
    const uint32_t target = checked(operands.id());
    names[target] = operands.string();
    break;
  }
  case Op::Decorate:
  case Op::DecorateId:
  case Op::DecorateString:
    decorationsByTarget[checked(operands.id())].push_back(&instruction);
    instruction.require(!operands.empty(), "the decoration is missing");
    break;
  case Op::GroupDecorate:
    for (const uint32_t group = checked(operands.id()); !operands.empty();)
      if (auto &groups = groupsByTarget[checked(operands.id())]; !llvm::is_contained(groups, group))
        groups.push_back(group);
    break;
  case Op::ExecutionMode:
  case Op::ExecutionModeId: modesByFunction[checked(operands.id())].push_back(&instruction); break;
  case Op::ExtInstImport: sourceLines |= operands.string().starts_with("NonSemantic.Shader.DebugInfo"); break;
  case Op::Line: sourceLines = true; break;
  default: break;
  }
}

void SpirvModule::checkModel() const {
  for (const Instruction *entryPoint : all(Op::EntryPoint))
    if (const auto model = entryPoint->operands().enumerant<ExecutionModel>(); model != ExecutionModel::Kernel)
      entryPoint->refuse("this is a " + nameOf(model) + " shader, as for Vulkan; only OpenCL kernels are supported");

  const auto models = all(Op::MemoryModel);
  if (models.empty())
    binary.fail("the module ends at word " + llvm::Twine(binary.words().size()) + " without an OpMemoryModel");
  const Instruction &model = *models.front();
  const auto addressing = model.operands().enumerant<AddressingModel>();
  if (addressing == AddressingModel::Physical32)
    model.refuse("32-bit modules (Physical32) are not supported; compile for spirv64");
  if (addressing != AddressingModel::Physical64)
    model.refuse("the addressing model is " + nameOf(addressing) +
                 ", as in a Vulkan shader; only Physical64 is supported");
}

uint32_t SpirvModule::checked(Id id) const {
  if (id.number >= binary.idBound()) id.fail("is outside the module's id bound");
  return id.number;
}

const Instruction *SpirvModule::findDefinition(uint32_t id) const {
  return id < binary.idBound() ? definitions.lookup(id) : nullptr;
}

const Instruction &SpirvModule::definition(Id id) const {
  if (const Instruction *found = findDefinition(id.number)) return *found;
  // An instruction that the grammar lacks would have its result in one of its first two words.
  for (const Instruction &unknown : instructions)
    if (!unknown.grammar &&
        llvm::is_contained(unknown.words.first(std::min<size_t>(2, unknown.words.size())), id.number))
      unknown.refuseOpcode();
  id.fail("is not defined");
}

const Instruction &SpirvModule::definition(Id id, Op op) const {
  const Instruction &found = definition(id);
  if (found.op != op)
    id.fail("is an " + found.name() + ", not an " + findInstruction(coreInstructions(), uint32_t(op))->name);
  return found;
}

std::span<const Instruction> SpirvModule::contents(const Instruction &function) const {
  return {&function + 1, functionEnds.lookup(function.resultNumber)};
}

llvm::SmallVector<const Instruction *> SpirvModule::parameters(const Instruction &function) const {
  llvm::SmallVector<const Instruction *> result;
  for (const Instruction &instruction : contents(function)) {
    if (instruction.op == Op::Label) break;
    if (instruction.op == Op::FunctionParameter) result.push_back(&instruction);
  }
  return result;
}

llvm::SmallVector<Operands, 1> SpirvModule::decorations(const Instruction &target, Decoration kind) const {
  llvm::SmallVector<Operands, 1> result;
  const auto collect = [&](uint32_t id) {
    const auto found = decorationsByTarget.find(id);
    if (found == decorationsByTarget.end()) return;
    for (const Instruction *instruction : found->second) {
      Operands operands = instruction->operands();
      operands.id();
      if (operands.enumerant<Decoration>() == kind) result.push_back(operands);
    }
  };
  collect(target.resultNumber);
  if (const auto groups = groupsByTarget.find(target.resultNumber); groups != groupsByTarget.end())
    for (const uint32_t group : groups->second) collect(group);
  return result;
}

std::optional<Operands> SpirvModule::decoration(const Instruction &target, Decoration kind) const {
  const auto found = decorations(target, kind);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

bool SpirvModule::hasAttribute(const Instruction &parameter, FunctionParameterAttribute attribute) const {
  return llvm::any_of(decorations(parameter, Decoration::FuncParamAttr),
                      [&](Operands operands) { return operands.enumerant<FunctionParameterAttribute>() == attribute; });
}

std::optional<Linkage> SpirvModule::linkage(const Instruction &target) const {
  std::optional<Operands> operands = decoration(target, Decoration::LinkageAttributes);
  if (!operands) return std::nullopt;
  return Linkage{operands->string(), operands->enumerant<LinkageType>()};
}

std::string_view SpirvModule::name(const Instruction &target) const {
  if (const auto found = names.find(target.resultNumber); found != names.end()) return found->second;
  return linkage(target).value_or(Linkage()).name;
}

llvm::SmallVector<const Instruction *> SpirvModule::all(Op op) const {
  llvm::SmallVector<const Instruction *> result;
  for (const Instruction *instruction : outsideFunctions)
    if (instruction->op == op) result.push_back(instruction);
  return result;
}

std::span<const Instruction *const> SpirvModule::executionModes(const Instruction &function) const {
  const auto found = modesByFunction.find(function.resultNumber);
  if (found == modesByFunction.end()) return {};
  return found->second;
}

} // namespace weft::reader
