// Variables, loads, stores and copies.

#include "ir/Alignment.h"
#include "reader/Body.h"
#include "reader/Variable.h"

#include <bit>

namespace weft::reader {
namespace {

/// A set of memory operands.
struct Access {
  enum Mask : uint32_t {
    Volatile = 0x1,
    Aligned = 0x2,
    WithId = 0x8 | 0x10 | 0x10000 | 0x20000, ///< Visibility scopes and alias lists, which Weft has no use for.
  };

  Access() = default;

  /// Reads the next set, if there is one.
  explicit Access(Step &step, bool isDeclaredVolatile = false) : isVolatile(isDeclaredVolatile) {
    if (step.empty()) return;
    const uint32_t mask = step.literal();
    isVolatile |= (mask & Volatile) != 0;
    if (mask & Aligned) promised = alignmentOf(step.literal());
    step.words(std::popcount(mask & WithId));
  }

  /// Hosts pass buffers that are less aligned than their vectors, so a promise can only lower the alignment.
  llvm::Align alignment(const Type &type) const {
    return std::min(type.elementAlignment, promised.value_or(type.elementAlignment));
  }

  llvm::Instruction *keepPromise(llvm::Instruction *access, const Type &type) const {
    if (type.ir->isVectorTy() && promised.valueOrOne() > type.elementAlignment) ir::stateAlignment(*access, *promised);
    return access;
  }

  bool isVolatile = false;
  llvm::MaybeAlign promised;
};

/// Whether the next operand points into a variable or parameter with the Volatile decoration, as far as casts and
/// access chains show.
bool peekIsVolatile(const Step &step) {
  constexpr unsigned mostSteps = 16;
  constexpr Op derivations[] = {
      Op::AccessChain, Op::InBoundsAccessChain, Op::PtrAccessChain,   Op::InBoundsPtrAccessChain,
      Op::Bitcast,     Op::PtrCastToGeneric,    Op::GenericCastToPtr, Op::CopyObject};
  const SpirvModule &spirv = step.unit.spirv;
  const Instruction *origin = &spirv.definition(Operands(step).id());
  for (unsigned steps = 0; steps < mostSteps && llvm::is_contained(derivations, origin->op); ++steps)
    origin = &spirv.definition(origin->operands().id());
  return spirv.decoration(*origin, Decoration::Volatile).has_value();
}

llvm::Value *load(Step &step) {
  step.require(!step.type->isVoidTy(), "the result type is void");
  const bool isVolatile = peekIsVolatile(step);
  llvm::Value *pointer = step.pointer();
  const Access access(step, isVolatile);
  return access.keepPromise(
      step.builder.CreateAlignedLoad(step.type, pointer, access.alignment(step.resultType), access.isVolatile),
      step.resultType);
}

/// LLVM would store a constant array one scalar at a time.
void storeLargeConstant(Step &step, llvm::Value *pointer, llvm::Constant *constant, const Type &type,
                        const Access &access) {
  const uint64_t bytes = step.unit.types.bytes(type);
  if (constant->isNullValue()) {
    step.builder.CreateMemSet(pointer, step.builder.getInt8(0), bytes, access.alignment(type), access.isVolatile);
    return;
  }
  auto *source = new llvm::GlobalVariable(step.unit.output, type.ir, true, llvm::GlobalValue::InternalLinkage, constant,
                                          "variable.constant");
  source->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  step.builder.CreateMemCpy(pointer, access.alignment(type), source, type.elementAlignment, bytes, access.isVolatile);
}

void storeObject(Step &step, llvm::Value *pointer, Id object, const Access &access) {
  constexpr uint64_t mostScalarStores = 64;
  const Type &type = step.unit.types.of(object);
  const bool isLargeConstant =
      type.scalars > mostScalarStores && Constants::isConstant(step.unit.spirv.definition(object));
  if (llvm::Constant *constant = isLargeConstant ? step.unit.constants.get(object) : nullptr)
    storeLargeConstant(step, pointer, constant, type, access);
  else
    access.keepPromise(step.builder.CreateAlignedStore(step.valueOf(object, type.ir), pointer, access.alignment(type),
                                                       access.isVolatile),
                       type);
}

llvm::Value *store(Step &step) {
  const bool isVolatile = peekIsVolatile(step);
  llvm::Value *pointer = step.pointer();
  const Id object = step.id();
  storeObject(step, pointer, object, Access(step, isVolatile));
  return nullptr;
}

/// The body allocates a variable when it is first used. What is left to do here is to initialize it.
llvm::Value *variable(Step &step) {
  if (Constants::isConstant(step.instruction())) return nullptr;
  if (const std::optional<Id> initializer = Variable(step.unit, step.instruction()).initializer)
    storeObject(step, step.body->value(step.instruction().result()), *initializer, Access());
  return nullptr;
}

llvm::Value *copyMemory(Step &step) {
  Types &types = step.unit.types;
  const Type &targetType = step.peekType();
  llvm::Value *target = step.pointer();
  const Type &sourceType = step.peekType();
  llvm::Value *source = step.pointer();

  llvm::Value *bytes = nullptr;
  if (step.op() == Op::CopyMemorySized) {
    bytes = step.builder.CreateZExtOrTrunc(step.integer(), step.builder.getInt64Ty());
  } else {
    const Type *pointee = types.pointee(targetType.pointee ? targetType : sourceType);
    if (!pointee) step.instruction().fail("neither pointer tells how much to copy");
    bytes = step.builder.getInt64(types.bytes(*pointee));
  }
  const bool targetIsVolatile = Access(step).isVolatile;
  const bool sourceIsVolatile = Access(step).isVolatile;
  step.builder.CreateMemCpy(target, llvm::Align(1), source, llvm::Align(1), bytes,
                            targetIsVolatile || sourceIsVolatile);
  return nullptr;
}

llvm::Value *variableLengthArray(Step &step) {
  Types &types = step.unit.types;
  const Type *element =
      step.op() == Op::VariableLengthArrayINTEL ? types.pointee(step.resultType) : &types.sized(step.id());
  if (!element) step.instruction().fail("the element type has no size");
  llvm::AllocaInst *array =
      step.builder.CreateAlloca(element->ir, step.builder.CreateZExtOrTrunc(step.integer(), step.builder.getInt64Ty()));
  array->setAlignment(std::max(array->getAlign(), step.unit.constants.alignment(step.instruction()).valueOrOne()));
  return array;
}

llvm::Value *saveMemory(Step &step) { return step.builder.CreateStackSave(); }

llvm::Value *restoreMemory(Step &step) { return step.builder.CreateStackRestore(step.pointer()); }

/// Lifetimes and prefetches change no result. LLVM's lifetime markers cover only whole variables, which these need not.
llvm::Value *memoryHint(Step &step) {
  step.pointer();
  return nullptr;
}

constexpr Rule rules[] = {
    {Op::Variable, variable},
    {Op::UntypedVariableKHR, variable},
    {Op::Load, load},
    {Op::Store, store},
    {Op::CopyMemory, copyMemory},
    {Op::CopyMemorySized, copyMemory},
    {Op::VariableLengthArrayINTEL, variableLengthArray},
    {Op::UntypedVariableLengthArrayINTEL, variableLengthArray},
    {Op::SaveMemoryINTEL, saveMemory},
    {Op::RestoreMemoryINTEL, restoreMemory},
    {Op::LifetimeStart, memoryHint},
    {Op::LifetimeStop, memoryHint},
    {Op::UntypedPrefetchKHR, memoryHint},
};

} // namespace

std::span<const Rule> memoryRules() { return rules; }

} // namespace weft::reader
