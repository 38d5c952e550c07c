#include "reader/Types.h"

#include "ir/Types.h"
#include "reader/Limits.h"
#include "reader/Unit.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>

namespace weft::reader {
namespace {

llvm::Type *integerType(llvm::LLVMContext &context, Operands operands) {
  const uint32_t bits = operands.literal();
  operands.instruction().require(bits != 0, "the width is 0");
  if (bits > limits::integerBits)
    operands.instruction().refuse("integers of " + llvm::Twine(bits) + " bits are not supported");
  return llvm::IntegerType::get(context, bits);
}

llvm::Type *floatType(llvm::LLVMContext &context, Operands operands) {
  const uint32_t bits = operands.literal();
  if (!operands.empty())
    operands.instruction().refuse("floating-point encodings other than IEEE 754's are not supported");
  switch (bits) {
  case 16: return llvm::Type::getHalfTy(context);
  case 32: return llvm::Type::getFloatTy(context);
  case 64: return llvm::Type::getDoubleTy(context);
  default: operands.instruction().refuse("floats of " + llvm::Twine(bits) + " bits are not supported");
  }
}

} // namespace

Types::Types(Unit &unit) : unit(unit), voidType{llvm::Type::getVoidTy(unit.output.getContext())} {}

const Type &Types::get(Id id) {
  if (const auto found = translated.find(id.number); found != translated.end()) return found->second;
  const Instruction &instruction = unit.spirv.definition(id);
  const Nesting nesting(unit, instruction);
  const Type type = translate(instruction, id);
  if (type.depth > limits::nesting)
    instruction.refuse("types are nested more than " + llvm::Twine(limits::nesting) + " deep");
  if (type.parts > limits::typeParts || type.scalars > limits::typeBytes ||
      (type.ir->isSized() && bytes(type) > limits::typeBytes))
    instruction.refuse("the type is too large");
  return translated[id.number] = type;
}

const Type &Types::sized(Id id) {
  const Type &type = get(id);
  if (!type.ir->isSized()) id.fail("is not a type that values can have");
  return type;
}

const Type &Types::result(const Instruction &instruction) {
  if (!instruction.grammar->hasType) return voidType;
  const Type &type = get(instruction.type());
  return type.ir->isVoidTy() ? type : sized(instruction.type());
}

const Type &Types::of(Id value) {
  const Instruction &definition = unit.spirv.definition(value);
  if (!definition.grammar->hasType || definition.op == Op::Function)
    value.fail("is an " + definition.name() + ", not a value");
  return get(definition.type());
}

const Type *Types::pointee(const Type &pointer) {
  if (!pointer.pointee) return nullptr;
  const Type &type = get(*pointer.pointee);
  return type.ir->isSized() ? &type : nullptr;
}

uint64_t Types::bytes(const Type &type) const { return unit.output.getDataLayout().getTypeAllocSize(type.ir); }

Type Types::translate(const Instruction &instruction, Id id) {
  llvm::LLVMContext &context = unit.output.getContext();
  Operands operands = instruction.operands();
  switch (instruction.op) {
  case Op::TypeVoid: return voidType;
  case Op::TypeOpaque:
  case Op::TypeFunction:
    return {llvm::StructType::create(context)}; // Functions take their types from their parameters.
  case Op::TypeBool: return leaf(llvm::Type::getInt1Ty(context));
  case Op::TypeInt: return leaf(integerType(context, operands));
  case Op::TypeFloat: return leaf(floatType(context, operands));
  case Op::TypeVector: return vector(operands);
  case Op::TypeArray:
  case Op::TypeRuntimeArray: return array(operands);
  case Op::TypeStruct: return structure(operands);
  case Op::TypePointer:
  case Op::TypeUntypedPointerKHR: {
    Type pointer = leaf(llvm::PointerType::getUnqual(context));
    pointer.storage = operands.enumerant<StorageClass>();
    if (instruction.op == Op::TypePointer) pointer.pointee = operands.id();
    return pointer;
  }
  case Op::TypeImage: return image(operands);
  case Op::TypeSampledImage: {
    const Type &image = get(unit.spirv.definition(operands.id(), Op::TypeImage).result());
    return leaf(ir::sampledImageType(*llvm::cast<llvm::TargetExtType>(image.ir)));
  }
  case Op::TypeSampler: return leaf(llvm::TargetExtType::get(context, "spirv.Sampler"));
  case Op::TypeEvent: return leaf(llvm::TargetExtType::get(context, "spirv.Event"));
  default:
    if (instruction.name().starts_with("OpType")) instruction.refuseOpcode();
    id.fail("is an " + instruction.name() + ", not a type");
  }
}

Type Types::leaf(llvm::Type *type) const {
  // Wider integers are aligned differently from one producer to the next.
  return {.ir = type, .elementAlignment = std::min(unit.output.getDataLayout().getABITypeAlign(type), llvm::Align(8))};
}

Type Types::vector(Operands operands) {
  const Id componentId = operands.id();
  Type type = get(componentId);
  if (!type.ir->isIntOrPtrTy() && !type.ir->isFloatingPointTy()) componentId.fail("is not a scalar type");
  const uint32_t count = operands.literal();
  operands.instruction().require(count != 0, "the vector has no components");
  if (count > limits::vectorComponents)
    operands.instruction().refuse("vectors of " + llvm::Twine(count) + " components are not supported");
  return {
      .ir = llvm::FixedVectorType::get(type.ir, count), .elementAlignment = type.elementAlignment, .scalars = count};
}

Type Types::array(Operands operands) {
  const Type &element = sized(operands.id());
  const uint64_t length = operands.instruction().op == Op::TypeArray ? unit.constants.integer(operands.id()) : 0;
  if (length > limits::typeBytes / std::max(bytes(element), element.scalars))
    operands.instruction().refuse("the type is too large");
  return {.ir = llvm::ArrayType::get(element.ir, length),
          .elementAlignment = element.elementAlignment,
          .scalars = std::max<uint64_t>(length, 1) * element.scalars,
          .parts = element.parts + 1,
          .depth = element.depth + 1};
}

/// Structs have no names, so that those of linked modules are the same if their members are.
Type Types::structure(Operands operands) {
  const bool packed = unit.spirv.decoration(operands.instruction(), Decoration::CPacked).has_value();
  Type type{.scalars = operands.empty()};
  llvm::SmallVector<llvm::Type *> members;
  while (!operands.empty() && type.parts <= limits::typeParts) {
    const Type &member = sized(operands.id());
    members.push_back(member.ir);
    if (!packed) type.elementAlignment = std::max(type.elementAlignment, member.elementAlignment);
    type.scalars += member.scalars;
    type.parts += member.parts;
    type.depth = std::max(type.depth, member.depth + 1);
  }
  type.ir = llvm::StructType::get(unit.output.getContext(), members, packed);
  return type;
}

Type Types::image(Operands operands) {
  const Id sampledId = operands.id();
  llvm::Type *sampled = get(sampledId).ir;
  if (!sampled->isVoidTy() && !sampled->isIntegerTy() && !sampled->isFloatingPointTy())
    sampledId.fail("is neither void nor a number");
  const auto properties = operands.words(6); // Dim, depth, arrayed, multisampled, sampled and format.
  llvm::SmallVector<unsigned> parameters(properties.begin(), properties.end());
  parameters.push_back(operands.empty() ? uint32_t(AccessQualifier::ReadOnly) : operands.literal());
  return leaf(llvm::TargetExtType::get(unit.output.getContext(), "spirv.Image", sampled, parameters));
}

std::string describe(const llvm::Type *type) {
  constexpr size_t longest = 120;
  std::string text;
  llvm::raw_string_ostream(text) << *type;
  return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

} // namespace weft::reader
