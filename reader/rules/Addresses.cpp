// Arithmetic on pointers.

#include "reader/Step.h"

namespace weft::reader {
namespace {

enum ChainForm : unsigned {
  InBounds = 1,
  HasElement = 2, ///< The first index steps over whole pointees.
  Untyped = 4,    ///< An operand names the pointee type.
};

/// What the next operand points to. A pointer that doesn't say is taken to point to bytes.
llvm::Type *peekPointee(Step &step) {
  const Type *pointee = step.unit.types.pointee(step.peekType());
  return pointee ? pointee->ir : step.builder.getInt8Ty();
}

llvm::Value *memberIndex(Step &step, const llvm::StructType &structure) {
  const uint64_t index = step.unit.constants.integer(step.id());
  if (index >= structure.getNumElements())
    step.instruction().fail(describe(&structure) + " has no member " + llvm::Twine(index));
  return step.builder.getInt32(index);
}

/// Clang 22 writes the constant address `(char *)&variable + 12` as a chain with the indices 0 and 12 into the
/// variable's own type. Only the result type, a pointer to a byte, gives it away.
bool isByteOffsetInDisguise(Step &step, llvm::Type *pointee) {
  Operands operands = step.instruction().operands();
  if (step.instruction().op != Op::SpecConstantOp || step.instruction().words.size() != 4) return false;
  const Type *result = step.unit.types.pointee(step.resultType);
  if (!result || !result->ir->isIntegerTy(8)) return false;
  operands.words(3); // The opcode, the base and the element.
  const auto *offset = llvm::dyn_cast_if_present<llvm::ConstantInt>(step.unit.constants.get(operands.id()));
  if (!offset || !offset->getType()->isIntegerTy(64)) return false;
  return step.unit.spirv.isFromLlvmBackEnd() ||
         llvm::GetElementPtrInst::getTypeAtIndex(pointee, offset->getZExtValue()) != result->ir;
}

llvm::Value *accessChain(Step &step) {
  const auto form = step.detail<unsigned>();
  llvm::Type *pointee = form & Untyped ? step.unit.types.sized(step.id()).ir : peekPointee(step);
  if ((form & ~InBounds) == HasElement && isByteOffsetInDisguise(step, pointee))
    pointee =
        llvm::ArrayType::get(step.builder.getInt8Ty(), step.unit.output.getDataLayout().getTypeAllocSize(pointee));
  llvm::Value *base = step.pointer();
  llvm::SmallVector<llvm::Value *> indices{form & HasElement ? step.integer() : step.builder.getInt64(0)};
  for (llvm::Type *type = pointee; !step.empty();
       type = llvm::GetElementPtrInst::getTypeAtIndex(type, indices.back())) {
    if (!type->isAggregateType() && !type->isVectorTy()) step.instruction().fail("cannot index into " + describe(type));
    const auto *structure = llvm::dyn_cast<llvm::StructType>(type);
    indices.push_back(structure ? memberIndex(step, *structure) : step.integer());
  }
  return step.builder.CreateGEP(pointee, base, indices, "",
                                form & InBounds ? llvm::GEPNoWrapFlags::inBounds() : llvm::GEPNoWrapFlags::none());
}

uint64_t peekPointeeBytes(Step &step) {
  step.require(step.type->isIntegerTy(), "the result type is not an integer");
  return step.unit.output.getDataLayout().getTypeAllocSize(peekPointee(step));
}

llvm::Value *difference(Step &step) {
  Builder &builder = step.builder;
  const uint64_t stride = std::max<uint64_t>(peekPointeeBytes(step), 1);
  llvm::Value *left = builder.CreatePtrToInt(step.pointer(), builder.getInt64Ty());
  llvm::Value *right = builder.CreatePtrToInt(step.pointer(), builder.getInt64Ty());
  return builder.CreateSExtOrTrunc(builder.CreateSDiv(builder.CreateSub(left, right), builder.getInt64(stride)),
                                   step.type);
}

llvm::Value *sizeOf(Step &step) {
  step.require(step.peekType().pointee.has_value(), "the operand is not a typed pointer");
  return step.builder.CreateZExtOrTrunc(step.builder.getInt64(peekPointeeBytes(step)), step.type);
}

constexpr Rule rules[] = {
    {Op::AccessChain, accessChain},
    {Op::InBoundsAccessChain, accessChain, InBounds},
    {Op::PtrAccessChain, accessChain, HasElement},
    {Op::InBoundsPtrAccessChain, accessChain, InBounds | HasElement},
    {Op::UntypedAccessChainKHR, accessChain, Untyped},
    {Op::UntypedInBoundsAccessChainKHR, accessChain, Untyped | InBounds},
    {Op::UntypedPtrAccessChainKHR, accessChain, Untyped | HasElement},
    {Op::UntypedInBoundsPtrAccessChainKHR, accessChain, Untyped | InBounds | HasElement},
    {Op::PtrDiff, difference},
    {Op::SizeOf, sizeOf},
};

} // namespace

std::span<const Rule> addressRules() { return rules; }

} // namespace weft::reader
