#include "ir/Types.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/Value.h>

using namespace llvm;

namespace weft::ir {

unsigned componentCount(const Type *type) {
  const auto *vector = dyn_cast<FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

FunctionType *signatureOf(Type *result, ArrayRef<Value *> arguments) {
  return FunctionType::get(result, map_to_vector(arguments, std::mem_fn(&Value::getType)), false);
}

Type *mapParts(Type *type, function_ref<Type *(Type *)> replacementFor) {
  const auto parts = map_to_vector(type->subtypes(), replacementFor);
  if (equal(parts, type->subtypes())) return type;
  if (type->isArrayTy()) return ArrayType::get(parts.front(), type->getArrayNumElements());
  if (const auto *structure = dyn_cast<StructType>(type))
    return StructType::get(type->getContext(), parts, structure->isPacked());
  return FunctionType::get(parts.front(), ArrayRef(parts).drop_front(), type->isFunctionVarArg());
}

Type *sampledImageType(const TargetExtType &image) {
  return TargetExtType::get(image.getContext(), "spirv.SampledImage", image.type_params(), image.int_params());
}

} // namespace weft::ir
