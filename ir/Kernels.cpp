#include "ir/Kernels.h"

#include "ir/KernelIr.h"
#include "ir/Limits.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::ir {
namespace {

/// Walks from each local variable up to the kernels, through all that mentions it.
void measureLocalVariables(const Module &module, std::span<Kernel> kernels) {
  DenseMap<const Value *, abi::KernelInfo *> infos;
  for (Kernel &kernel : kernels) infos[kernel.function] = &kernel.info;
  for (const GlobalVariable &variable : module.globals()) {
    if (variable.getAddressSpace() != workgroupAddressSpace) continue;
    SmallSetVector<const Value *, 16> reached;
    reached.insert(&variable);
    for (size_t done = 0; done < reached.size(); ++done) {
      if (abi::KernelInfo *info = infos.lookup(reached[done]))
        info->localVariableBytes = alignTo(info->localVariableBytes, variable.getAlign().valueOrOne()) +
                                   module.getDataLayout().getTypeAllocSize(variable.getValueType());
      for (const Value *user : reached[done]->users()) {
        const auto *instruction = dyn_cast<Instruction>(user);
        reached.insert(instruction ? instruction->getFunction() : user);
      }
    }
  }
}

} // namespace

abi::ValueType hostType(const Type *type) {
  using Kind = abi::ValueType::Kind;
  const Type *scalar = type->getScalarType();
  if (!scalar->isIntegerTy() && !scalar->isFloatingPointTy()) return {};
  const auto *vector = dyn_cast<FixedVectorType>(type);
  const unsigned components = vector ? vector->getNumElements() : 1;
  if (scalar->isIntegerTy(1)) return {Kind::Bool, 8, components};
  return {scalar->isIntegerTy() ? Kind::Integer : Kind::Float, scalar->getScalarSizeInBits(), components};
}

Align blockAlignment(const DataLayout &layout, Type *type) {
  return std::min(layout.getABITypeAlign(type), Align(abi::maxAlignment));
}

Objection checkKernelName(std::string_view name) {
  if (!name.starts_with("llvm.") && !name.starts_with("__spirv_")) return std::nullopt;
  return "the name '" + std::string(name) + "' is reserved";
}

Objection checkSubGroupSize(uint64_t size) {
  if (size == 8 || size == 16 || size == 32) return std::nullopt;
  return "the sub-group size " + std::to_string(size) + " is not supported, only 8, 16 and 32";
}

Objection addParameter(abi::KernelInfo &kernel, abi::Parameter parameter, const Argument &argument) {
  Type *held = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
  if (const auto *opaque = dyn_cast<TargetExtType>(argument.getType())) {
    constexpr unsigned readOnlyAccess = 0;
    const bool isImage = opaque->getName() == "spirv.Image";
    if (!isImage && opaque->getName() != "spirv.Sampler") return "a kernel cannot take a " + opaque->getName().str();
    parameter.kind = isImage ? abi::Parameter::Kind::Image : abi::Parameter::Kind::Sampler;
    parameter.readOnly = isImage && opaque->int_params().back() == readOnlyAccess;
  } else if (parameter.kind == abi::Parameter::Kind::Value) {
    parameter.type = hostType(held);
  }

  const DataLayout &layout = argument.getParent()->getDataLayout();
  const Align alignment = std::max(blockAlignment(layout, held), argument.getParamAlign().valueOrOne());
  if (alignment > abi::maxAlignment)
    return "arguments aligned to more than " + std::to_string(abi::maxAlignment) + " bytes are not supported";
  const uint64_t offset = alignTo(kernel.argumentBytes, alignment);
  const uint64_t size = layout.getTypeAllocSize(held);
  if (offset + size > limits::argumentBytes)
    return "the kernel's arguments take more than " + std::to_string(limits::argumentBytes) + " bytes";
  parameter.offset = offset;
  parameter.size = size;
  kernel.argumentBytes = offset + size;
  kernel.parameters.push_back(std::move(parameter));
  return std::nullopt;
}

void publishKernels(Module &module, std::span<Kernel> kernels) {
  for (const auto &[info, function, declaration] : kernels) {
    if (GlobalValue *namesake = module.getNamedValue(info.name)) namesake->setName("");
    function->setLinkage(GlobalValue::ExternalLinkage);
    function->setDSOLocal(false);
    function->setName(info.name);
    function->addFnAttr("weft-kernel");
  }
  measureLocalVariables(module, kernels);
}

} // namespace weft::ir
