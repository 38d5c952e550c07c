#include "reader/BuiltinVariables.h"

#include "ir/KernelIr.h"
#include "reader/Variable.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

namespace weft::reader {
namespace {

/// What the call for a built-in variable takes and returns.
enum class Shape { PerDimension, Size, Count, Mask };

constexpr std::pair<BuiltIn, Shape> shapes[] = {
    {BuiltIn::GlobalInvocationId, Shape::PerDimension},
    {BuiltIn::GlobalSize, Shape::PerDimension},
    {BuiltIn::GlobalOffset, Shape::PerDimension},
    {BuiltIn::LocalInvocationId, Shape::PerDimension},
    {BuiltIn::WorkgroupId, Shape::PerDimension},
    {BuiltIn::WorkgroupSize, Shape::PerDimension},
    {BuiltIn::EnqueuedWorkgroupSize, Shape::PerDimension},
    {BuiltIn::NumWorkgroups, Shape::PerDimension},
    {BuiltIn::GlobalLinearId, Shape::Size},
    {BuiltIn::LocalInvocationIndex, Shape::Size},
    {BuiltIn::WorkDim, Shape::Count},
    {BuiltIn::SubgroupSize, Shape::Count},
    {BuiltIn::SubgroupMaxSize, Shape::Count},
    {BuiltIn::NumSubgroups, Shape::Count},
    {BuiltIn::NumEnqueuedSubgroups, Shape::Count},
    {BuiltIn::SubgroupId, Shape::Count},
    {BuiltIn::SubgroupLocalInvocationId, Shape::Count},
    {BuiltIn::SubgroupEqMask, Shape::Mask},
    {BuiltIn::SubgroupGeMask, Shape::Mask},
    {BuiltIn::SubgroupGtMask, Shape::Mask},
    {BuiltIn::SubgroupLeMask, Shape::Mask},
    {BuiltIn::SubgroupLtMask, Shape::Mask},
};

std::optional<Shape> shapeOf(BuiltIn builtIn) {
  const auto *found = std::ranges::find(shapes, builtIn, &std::pair<BuiltIn, Shape>::first);
  return found == std::end(shapes) ? std::nullopt : std::optional(found->second);
}

std::string stemOf(BuiltIn builtIn) { return "__spirv_BuiltIn" + nameOf(builtIn); }

/// From the decoration or, where a producer left that out, from the name under which the variable is imported.
std::optional<BuiltIn> identify(const SpirvModule &spirv, const Instruction &variable) {
  if (std::optional<Operands> decoration = spirv.decoration(variable, Decoration::BuiltIn))
    return decoration->enumerant<BuiltIn>();
  if (const std::optional<Linkage> linkage = spirv.linkage(variable); linkage && linkage->type == LinkageType::Import)
    for (const auto &[builtIn, shape] : shapes)
      if (linkage->name == stemOf(builtIn)) return builtIn;
  return std::nullopt;
}

/// The declared type if it is a fitting one, which may have narrower or wider integers, and else the standard's.
llvm::Type *storedType(Shape shape, llvm::Type *declared) {
  llvm::Type *count = llvm::Type::getInt32Ty(declared->getContext());
  llvm::Type *size = llvm::Type::getInt64Ty(declared->getContext());
  if (shape == Shape::Mask) return llvm::FixedVectorType::get(count, 4);
  if (shape != Shape::PerDimension)
    return declared == count || declared == size ? declared : shape == Shape::Size ? size : count;
  return declared == llvm::FixedVectorType::get(count, 3) ? declared : llvm::FixedVectorType::get(size, 3);
}

llvm::Function *declare(llvm::Module &module, BuiltIn builtIn) {
  const Shape shape = *shapeOf(builtIn);
  llvm::Type *count = llvm::Type::getInt32Ty(module.getContext());
  llvm::Type *size = llvm::Type::getInt64Ty(module.getContext());
  llvm::FunctionType *type =
      shape == Shape::PerDimension
          ? llvm::FunctionType::get(size, count, false)
          : llvm::FunctionType::get(storedType(shape, shape == Shape::Size ? size : count), false);
  auto *function = llvm::cast<llvm::Function>(module.getOrInsertFunction(stemOf(builtIn), type).getCallee());
  ir::markPure(*function);
  return function;
}

llvm::Value *read(llvm::IRBuilder<> &builder, llvm::Function *getter, llvm::Type *type) {
  if (getter->arg_empty()) return builder.CreateZExtOrTrunc(builder.CreateCall(getter), type);
  llvm::Value *vector = llvm::PoisonValue::get(type);
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    llvm::Value *component = builder.CreateCall(getter, builder.getInt32(dimension));
    vector = builder.CreateInsertElement(vector, builder.CreateTrunc(component, type->getScalarType()), dimension);
  }
  return vector;
}

llvm::Value *makePrivateCopy(llvm::Function &function, llvm::Function *getter, llvm::Type *type) {
  llvm::IRBuilder<> builder(&function.getEntryBlock().front());
  llvm::Value *copy = builder.CreateAlloca(type);
  builder.CreateStore(read(builder, getter, type), copy);
  return copy;
}

} // namespace

llvm::Constant *BuiltinVariables::find(Unit &unit, const Instruction &variable) {
  const std::optional<BuiltIn> builtIn = identify(unit.spirv, variable);
  if (!builtIn) return nullptr;
  const std::optional<Shape> shape = shapeOf(*builtIn);
  if (!shape) variable.refuse("the built-in variable " + nameOf(*builtIn) + " is not supported");
  llvm::Type *type = storedType(*shape, Variable(unit, variable).type->ir);
  auto *global = new llvm::GlobalVariable(unit.output, type, false, llvm::GlobalValue::ExternalLinkage, nullptr);
  standIns.push_back({global, *builtIn, &variable});
  return global;
}

void BuiltinVariables::replaceWithCalls() {
  for (const auto &[global, builtIn, variable] : standIns) {
    llvm::Function *getter = declare(*global->getParent(), builtIn);
    llvm::Type *type = global->getValueType();
    llvm::convertUsersOfConstantsToInstructions({global});
    global->removeDeadConstantUsers();

    llvm::DenseMap<llvm::Function *, llvm::Value *> copies;
    while (!global->use_empty()) {
      auto *user = llvm::dyn_cast<llvm::Instruction>(global->user_back());
      if (!user) variable->refuse("the address of a built-in variable is not supported in an initializer");
      if (llvm::isa<llvm::LoadInst>(user) && user->getType() == type) {
        llvm::IRBuilder<> builder(user);
        user->replaceAllUsesWith(read(builder, getter, type));
        user->eraseFromParent();
        continue;
      }
      llvm::Value *&copy = copies[user->getFunction()];
      if (!copy) copy = makePrivateCopy(*user->getFunction(), getter, type);
      user->replaceUsesOfWith(global, copy);
    }
    global->eraseFromParent();
  }
  standIns.clear();
}

} // namespace weft::reader
