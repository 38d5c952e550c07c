#include "builtins/OpaqueTypes.h"

#include "ir/Rewrites.h"
#include "ir/Types.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace llvm;

namespace weft::builtins {
namespace {

constexpr StringRef castName = "weft.opaque.cast";

class Representations final : public ValueMapTypeRemapper {
public:
  Type *remapType(Type *type) override {
    if (!type->isTargetExtTy() && type->getNumContainedTypes() == 0) return type;
    if (Type *known = replacements.lookup(type)) return known;
    Type *replacement = replace(type);
    return replacements[type] = replacement;
  }

  bool changes(Type *type) { return remapType(type) != type; }

private:
  Type *replace(Type *type) {
    LLVMContext &context = type->getContext();
    if (const auto *opaque = dyn_cast<TargetExtType>(type)) {
      Type *pointer = PointerType::getUnqual(context);
      if (opaque->getName() == "spirv.Sampler") return Type::getInt64Ty(context);
      return opaque->getName() == "spirv.SampledImage" ? FixedVectorType::get(pointer, 2) : pointer;
    }
    return ir::mapParts(type, [&](Type *part) { return remapType(part); });
  }

  DenseMap<Type *, Type *> replacements;
};

bool mentionsOpaqueType(const Instruction &instruction, Representations &types) {
  if (const auto *allocation = dyn_cast<AllocaInst>(&instruction)) return types.changes(allocation->getAllocatedType());
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return types.changes(address->getSourceElementType());
  return types.changes(instruction.getType()) ||
         any_of(instruction.operand_values(), [&](const Value *operand) { return types.changes(operand->getType()); });
}

void replaceByValueTypes(Function &function, Representations &types) {
  for (Argument &argument : function.args()) {
    Type *type = argument.getParamByValType();
    if (!type || !types.changes(type)) continue;
    argument.removeAttr(Attribute::ByVal);
    argument.addAttr(Attribute::getWithByValType(function.getContext(), types.remapType(type)));
  }
}

void removeCasts(Module &module) {
  for (Function &function : make_early_inc_range(module)) {
    if (!function.getName().starts_with(castName)) continue;
    auto &call = *cast<CallInst>(function.user_back());
    call.replaceAllUsesWith(call.getArgOperand(0));
    call.eraseFromParent();
    function.eraseFromParent();
  }
}

Value *createCast(IRBuilderBase &builder, Value *value, Type *type) {
  Function *function = Function::Create(FunctionType::get(type, value->getType(), false), Function::ExternalLinkage,
                                        castName, builder.GetInsertBlock()->getModule());
  return builder.CreateCall(function, value);
}

} // namespace

void replaceOpaqueTypes(Module &module) {
  Representations types;
  ValueToValueMapTy values;
  ValueMapper mapper(values, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges, &types);

  for (GlobalVariable &variable : module.globals())
    if (variable.hasInitializer() && types.changes(variable.getValueType()))
      variable.replaceInitializer(mapper.mapConstant(*variable.getInitializer()));

  for (Function &old : make_early_inc_range(module)) {
    auto *type = cast<FunctionType>(types.remapType(old.getFunctionType()));
    replaceByValueTypes(type == old.getFunctionType() ? old : ir::retype(old, type), types);
  }

  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (isa<CallInst>(instruction) || mentionsOpaqueType(instruction, types)) mapper.remapInstruction(instruction);
  removeCasts(module);
}

Value *toRepresentation(IRBuilderBase &builder, Value *opaque) {
  return createCast(builder, opaque, Representations().remapType(opaque->getType()));
}

Value *fromRepresentation(IRBuilderBase &builder, Value *representation, Type *opaqueType) {
  return createCast(builder, representation, opaqueType);
}

} // namespace weft::builtins
