// Building vectors, arrays and structs, and taking them apart.

#include "reader/Step.h"

namespace weft::reader {
namespace {

/// 0 for a type that is not a composite.
uint64_t memberCount(const llvm::Type *type) {
  if (const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) return vector->getNumElements();
  return type->isArrayTy() ? type->getArrayNumElements() : type->isStructTy() ? type->getStructNumElements() : 0;
}

llvm::Type *memberType(llvm::Type *type, uint64_t index) {
  return llvm::GetElementPtrInst::getTypeAtIndex(type, index);
}

llvm::Value *extractMember(Builder &builder, llvm::Value *composite, unsigned index) {
  return composite->getType()->isVectorTy() ? builder.CreateExtractElement(composite, index)
                                            : builder.CreateExtractValue(composite, index);
}

llvm::Value *insertMember(Builder &builder, llvm::Value *composite, llvm::Value *member, unsigned index) {
  return composite->getType()->isVectorTy() ? builder.CreateInsertElement(composite, member, index)
                                            : builder.CreateInsertValue(composite, member, index);
}

/// Starts from a constant that holds all the constant members, so that a large table costs no more than its size.
llvm::Value *assemble(Builder &builder, llvm::Type *type, llvm::ArrayRef<llvm::Value *> members) {
  llvm::SmallVector<llvm::Constant *> constants;
  for (llvm::Value *member : members) {
    auto *constant = llvm::dyn_cast<llvm::Constant>(member);
    constants.push_back(constant ? constant : llvm::PoisonValue::get(member->getType()));
  }
  llvm::Value *result = nullptr;
  if (auto *structure = llvm::dyn_cast<llvm::StructType>(type))
    result = llvm::ConstantStruct::get(structure, constants);
  else if (auto *array = llvm::dyn_cast<llvm::ArrayType>(type))
    result = llvm::ConstantArray::get(array, constants);
  else
    result = llvm::ConstantVector::get(constants);
  for (const auto [index, member] : llvm::enumerate(members))
    if (member != constants[index]) result = insertMember(builder, result, member, index);
  return result;
}

llvm::Value *construct(Step &step) {
  step.require(step.type->isAggregateType() || step.type->isVectorTy(), "the result type is not a composite");
  const uint64_t count = memberCount(step.type);
  llvm::SmallVector<llvm::Value *> members;
  while (!step.empty() && members.size() < count) {
    llvm::Type *expected = memberType(step.type, members.size());
    if (!step.type->isVectorTy() || step.peekType().ir->getScalarType() != expected || step.peekType().ir == expected) {
      members.push_back(step.value(expected));
      continue;
    }
    llvm::Value *part = step.vector();
    for (unsigned index = 0; index < memberCount(part->getType()); ++index)
      members.push_back(extractMember(step.builder, part, index));
  }
  step.require(step.empty() && members.size() == count,
               "the constituents are not as many as the result type's members");
  return assemble(step.builder, step.type, members);
}

unsigned nextIndex(Step &step, const llvm::Value *composite) {
  const uint32_t index = step.literal();
  if (index >= memberCount(composite->getType()))
    step.instruction().fail(describe(composite->getType()) + " has no member " + llvm::Twine(index));
  return index;
}

llvm::Value *extract(Step &step) {
  llvm::Value *value = step.value();
  while (!step.empty()) value = extractMember(step.builder, value, nextIndex(step, value));
  return value;
}

llvm::Value *insertAtIndices(Step &step, llvm::Value *composite, Id object) {
  const unsigned index = nextIndex(step, composite);
  llvm::Value *member = step.empty() ? step.valueOf(object, memberType(composite->getType(), index))
                                     : insertAtIndices(step, extractMember(step.builder, composite, index), object);
  return insertMember(step.builder, composite, member, index);
}

llvm::Value *insert(Step &step) {
  const Id object = step.id();
  return insertAtIndices(step, step.value(step.type), object);
}

llvm::Value *extractDynamic(Step &step) {
  llvm::Value *vector = step.vector();
  return step.freeze(step.builder.CreateExtractElement(vector, step.integer()));
}

llvm::Value *insertDynamic(Step &step) {
  llvm::Value *vector = step.vector();
  llvm::Value *component = step.value(vector->getType()->getScalarType());
  return step.freeze(step.builder.CreateInsertElement(vector, component, step.integer()));
}

/// LLVM shuffles only vectors of one length.
llvm::Value *lengthen(Builder &builder, llvm::Value *vector, unsigned length) {
  const unsigned count = memberCount(vector->getType());
  if (count == length) return vector;
  llvm::SmallVector<int, 16> mask(length, 0);
  for (unsigned index = 0; index < count; ++index) mask[index] = index;
  return builder.CreateShuffleVector(vector, mask);
}

llvm::Value *shuffle(Step &step) {
  constexpr uint32_t anyComponent = 0xffffffff;
  llvm::Value *first = step.vector();
  llvm::Value *second = step.vector();
  step.require(first->getType()->getScalarType() == second->getType()->getScalarType(),
               "the vectors' component types differ");
  const unsigned firstCount = memberCount(first->getType());
  const unsigned secondCount = memberCount(second->getType());
  const unsigned length = std::max(firstCount, secondCount);

  llvm::SmallVector<int, 16> mask;
  do {
    const uint32_t index = step.literal();
    step.require(index == anyComponent || index < firstCount + secondCount,
                 "neither vector has the component " + llvm::Twine(index));
    mask.push_back(index == anyComponent ? 0 : index < firstCount ? index : index - firstCount + length);
  } while (!step.empty());
  first = lengthen(step.builder, first, length);
  return step.builder.CreateShuffleVector(first, lengthen(step.builder, second, length), mask);
}

llvm::Value *copy(Step &step) { return step.value(); }

/// Types that match logically differ in kernel IR only where one struct is packed and the other is not.
llvm::Value *rebuild(Step &step, llvm::Value *value, llvm::Type *type) {
  llvm::Type *given = value->getType();
  if (given == type) return value;
  if (!type->isAggregateType() || given->getTypeID() != type->getTypeID() || memberCount(given) != memberCount(type))
    step.instruction().fail(describe(given) + " does not match " + describe(type));
  llvm::SmallVector<llvm::Value *> members;
  for (unsigned index = 0; index < memberCount(type); ++index)
    members.push_back(rebuild(step, extractMember(step.builder, value, index), memberType(type, index)));
  return assemble(step.builder, type, members);
}

llvm::Value *copyLogical(Step &step) { return rebuild(step, step.value(), step.type); }

llvm::Value *select(Step &step) {
  llvm::Value *condition = step.integers();
  llvm::Value *ifTrue = step.value(step.type);
  llvm::Value *ifFalse = step.value(step.type);
  if (const char *problem = llvm::SelectInst::areInvalidOperands(condition, ifTrue, ifFalse))
    step.instruction().fail(problem);
  return step.builder.CreateSelect(condition, ifTrue, ifFalse);
}

constexpr Rule rules[] = {
    {Op::CompositeConstruct, construct},
    {Op::CompositeExtract, extract},
    {Op::CompositeInsert, insert},
    {Op::VectorExtractDynamic, extractDynamic},
    {Op::VectorInsertDynamic, insertDynamic},
    {Op::VectorShuffle, shuffle},
    {Op::CopyObject, copy},
    {Op::ExpectKHR, copy},
    {Op::CopyLogical, copyLogical},
    {Op::Select, select},
};

} // namespace

std::span<const Rule> compositeRules() { return rules; }

} // namespace weft::reader
