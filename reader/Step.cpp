#include "reader/Step.h"

#include "reader/Body.h"
#include "reader/Linker.h"

namespace weft::reader {
namespace {

unsigned componentsOrZero(const llvm::Type *type) {
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 0;
}

llvm::Constant *withoutPoison(llvm::Constant *constant) {
  if (llvm::isa<llvm::UndefValue>(constant)) return zeroOf(constant->getType());
  if (!llvm::isa<llvm::ConstantVector>(constant)) return constant;
  return llvm::Constant::replaceUndefsWith(constant, zeroOf(constant->getType()->getScalarType()));
}

} // namespace

Step::Step(Unit &unit, const Instruction &instruction, Builder &builder, ValueSource &values, Body *body)
    : Operands(instruction.operands()), unit(unit), builder(builder), body(body),
      resultType(unit.types.result(instruction)), type(resultType.ir), values(values) {}

llvm::Value *Step::run(const Rule &newRule) {
  rule = &newRule;
  llvm::Value *result = rule->translate(*this);
  if (!instruction().grammar->hasType || !result) return nullptr;
  if (result->getType() != type)
    instruction().fail("the result type is " + describe(type) + ", but the operands give " +
                       describe(result->getType()));
  if (type->isVoidTy()) return nullptr;
  // The builder folds what SPIR-V leaves unspecified, such as a division by zero, to poison.
  auto *constant = llvm::dyn_cast<llvm::Constant>(result);
  return constant ? withoutPoison(constant) : result;
}

llvm::Value *Step::valueOf(Id id, llvm::Type *expected) {
  llvm::Value *value = values.value(id);
  if (value->getType() != expected)
    id.fail("has the type " + describe(value->getType()) + ", not " + describe(expected));
  return value;
}

llvm::Value *Step::next(bool (llvm::Type::*isExpected)() const, const char *expected) {
  const Id operand = id();
  llvm::Value *value = values.value(operand);
  if (!(value->getType()->*isExpected)())
    operand.fail("has the type " + describe(value->getType()) + ", but must be " + expected);
  return value;
}

llvm::SmallVector<llvm::Value *> Step::remainingValues() {
  llvm::SmallVector<llvm::Value *> result;
  while (!empty()) result.push_back(value());
  return result;
}

llvm::APInt Step::wideLiteral(unsigned width) {
  llvm::APInt bits(llvm::alignTo(width, 32), 0);
  for (unsigned position = 0; position < width; position += 32) bits.insertBits(literal(), position, 32);
  return bits.trunc(width);
}

void Step::requireSameShape(const llvm::Type *one, const llvm::Type *other) const {
  if (componentsOrZero(one) != componentsOrZero(other))
    instruction().fail(describe(one) + " and " + describe(other) + " differ in their number of components");
}

llvm::StringRef Step::opName() const {
  return llvm::StringRef(findInstruction(coreInstructions(), uint32_t(op()))->name).drop_front(2);
}

FloatMode Step::floatMode() const { return body ? body->floatMode : FloatMode(); }

llvm::Value *Step::freeze(llvm::Value *value) {
  auto *constant = llvm::dyn_cast<llvm::Constant>(value);
  return constant ? withoutPoison(constant) : builder.CreateFreeze(value);
}

llvm::CallInst *Step::callBuiltin(const llvm::Twine &name, llvm::Type *result,
                                  llvm::ArrayRef<llvm::Value *> arguments) {
  return builder.CreateCall(
      unit.linker.builtin(("__spirv_" + name).str(), ir::signatureOf(result, arguments), instruction()), arguments);
}

void checkFitsInRegisters(const Type &type, const Instruction &user) {
  if (type.scalars > limits::valueScalars)
    user.refuse("values of more than " + llvm::Twine(limits::valueScalars) + " scalars are supported only in memory");
}

} // namespace weft::reader
