// The instructions that declare constants.

#include "reader/Linker.h"
#include "reader/Step.h"

namespace weft::reader {
namespace {

std::optional<uint64_t> specializedBits(const Step &step) {
  if (step.op() != Op::SpecConstant && step.op() != Op::SpecConstantTrue && step.op() != Op::SpecConstantFalse)
    return std::nullopt;
  std::optional<Operands> decoration = step.decoration(Decoration::SpecId);
  if (!decoration) return std::nullopt;
  const SpecializationValues &values = step.unit.specializationValues;
  const auto found = values.find(decoration->literal());
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

llvm::Value *boolean(Step &step) {
  return step.builder.getInt1(specializedBits(step).value_or(step.detail<bool>()) != 0);
}

llvm::Value *number(Step &step) {
  step.require(step.type->isIntegerTy() || step.type->isFloatingPointTy(), "the result type is not a number");
  const unsigned width = step.type->getScalarSizeInBits();
  llvm::APInt bits = step.wideLiteral(width);
  if (const std::optional<uint64_t> specialized = specializedBits(step))
    bits = llvm::APInt(64, *specialized).zextOrTrunc(width);
  return step.builder.CreateBitCast(step.builder.getInt(bits), step.type);
}

llvm::Value *zero(Step &step) { return zeroOf(step.type); }

llvm::Value *composite(Step &step) {
  if (step.resultType.scalars > limits::constantScalars)
    step.instruction().refuse("constants of more than " + llvm::Twine(limits::constantScalars) +
                              " scalars are not supported");
  return step.run(*findRule(Op::CompositeConstruct, Place::SpecConstantOp));
}

llvm::Value *operation(Step &step) {
  const uint32_t opcode = step.literal();
  const InstructionGrammar *grammar = findInstruction(coreInstructions(), opcode);
  const Rule *rule = grammar ? findRule(static_cast<Op>(opcode), Place::SpecConstantOp) : nullptr;
  if (!rule)
    step.instruction().refuse((grammar ? grammar->name : "opcode " + std::to_string(opcode)) +
                              " is not supported in a constant");
  checkFitsInRegisters(step.resultType, step.instruction());
  return step.run(*rule);
}

llvm::Value *sampler(Step &step) {
  const auto *type = llvm::dyn_cast<llvm::TargetExtType>(step.type);
  step.require(type && type->getName() == "spirv.Sampler", "the result type is not a sampler");
  llvm::SmallVector<llvm::Value *> modes;
  for (const uint32_t mode : step.words(3)) modes.push_back(step.builder.getInt32(mode));
  return step.callBuiltin("ConstantSampler", step.type, modes);
}

llvm::Value *functionPointer(Step &step) {
  return step.unit.linker.functionAddress({&step.unit, &step.unit.spirv.definition(step.id(), Op::Function)});
}

constexpr Rule rules[] = {
    {Op::ConstantTrue, boolean, true},
    {Op::ConstantFalse, boolean, false},
    {Op::Constant, number},
    {Op::ConstantComposite, composite},
    {Op::ConstantNull, zero},
    {Op::Undef, zero},
    {Op::ConstantSampler, sampler},
    {Op::ConstantFunctionPointerINTEL, functionPointer},
    {Op::SpecConstantTrue, boolean, true},
    {Op::SpecConstantFalse, boolean, false},
    {Op::SpecConstant, number},
    {Op::SpecConstantComposite, composite},
    {Op::SpecConstantOp, operation},
};

} // namespace

std::span<const Rule> literalRules() { return rules; }

} // namespace weft::reader
