#include "reader/Constants.h"

#include "reader/Linker.h"
#include "reader/Step.h"

namespace weft::reader {
namespace {

/// Supplies the operands of a constant, and notes whether all of them are LLVM constants.
class ConstantOperands final : public ValueSource {
public:
  explicit ConstantOperands(Unit &unit) : unit(unit) {}

  llvm::Value *value(Id id) override {
    if (llvm::Constant *constant = unit.constants.get(id)) return constant;
    areKnown = false;
    return zeroOf(unit.types.of(id).ir);
  }

  bool areKnown = true;

private:
  Unit &unit;
};

} // namespace

bool Constants::isConstant(const Instruction &instruction) {
  if (isVariable(instruction))
    return !instruction.inFunction || instruction.operands().enumerant<StorageClass>() != StorageClass::Function;
  return findRule(instruction.op, Place::Constant) != nullptr;
}

llvm::Constant *Constants::get(Id id) {
  if (const auto found = evaluated.find(id.number); found != evaluated.end()) return found->second;
  const Instruction &instruction = unit.spirv.definition(id);
  if (!isConstant(instruction)) {
    if (!instruction.inFunction && instruction.op != Op::Function && instruction.grammar->hasType)
      instruction.refuseOpcode();
    id.fail("is an " + instruction.name() + ", not a value that can be used here");
  }
  const Nesting nesting(unit, instruction);
  llvm::Constant *constant = evaluate(instruction);
  return evaluated[id.number] = constant;
}

/// Runs the instruction's rule as if in a function. What the builder can't fold lands in a block that is thrown away.
llvm::Constant *Constants::evaluate(const Instruction &instruction) {
  if (isVariable(instruction)) return unit.linker.variable({&unit, &instruction});
  unit.types.sized(instruction.type());
  ConstantOperands operands(unit);
  Builder builder(&unit.linker.scratchBlock(), llvm::TargetFolder(unit.output.getDataLayout()));
  llvm::Value *result = Step(unit, instruction, builder, operands).run(*findRule(instruction.op, Place::Constant));
  return operands.areKnown ? llvm::dyn_cast<llvm::Constant>(result) : nullptr;
}

uint64_t Constants::integer(Id id) {
  const auto *constant = llvm::dyn_cast_if_present<llvm::ConstantInt>(get(id));
  if (!constant || !constant->getType()->isIntegerTy()) id.fail("is not an integer constant");
  return constant->getLimitedValue();
}

llvm::MaybeAlign Constants::alignment(const Instruction &target) {
  std::optional<Operands> literal = unit.spirv.decoration(target, Decoration::Alignment);
  std::optional<Operands> byId = unit.spirv.decoration(target, Decoration::AlignmentId);
  const uint64_t bytes = literal ? literal->literal() : byId ? integer(byId->id()) : 0;
  const llvm::MaybeAlign alignment = alignmentOf(bytes);
  if (alignment.valueOrOne() > limits::alignment)
    (literal ? literal : byId)
        ->instruction()
        .refuse("alignments above " + llvm::Twine(limits::alignment) + " are not supported");
  return alignment;
}

llvm::MaybeAlign alignmentOf(uint64_t bytes) { return llvm::MaybeAlign(bytes & -bytes); }

llvm::Constant *zeroOf(llvm::Type *type) {
  const auto *opaque = llvm::dyn_cast<llvm::TargetExtType>(type);
  if (opaque && !opaque->hasProperty(llvm::TargetExtType::HasZeroInit)) return llvm::PoisonValue::get(type);
  return llvm::Constant::getNullValue(type);
}

} // namespace weft::reader
