#include "reader/Kernels.h"

#include "reader/Linker.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <set>

namespace weft::reader {
namespace {

using ParameterKind = abi::Parameter::Kind;

ParameterKind pointerKind(StorageClass storage, const Instruction &parameter) {
  switch (storage) {
  case StorageClass::CrossWorkgroup:
  case StorageClass::DeviceOnlyINTEL:
  case StorageClass::HostOnlyINTEL:
  case StorageClass::Generic: return ParameterKind::Global;
  case StorageClass::UniformConstant: return ParameterKind::Constant;
  case StorageClass::Workgroup: return ParameterKind::Local;
  default: parameter.refuse("a kernel cannot take a pointer to " + nameOf(storage) + " storage");
  }
}

/// The alignment of a parameter of that type in the argument block.
llvm::Align blockAlignment(const llvm::DataLayout &layout, llvm::Type *type) {
  return std::min(layout.getABITypeAlign(type), llvm::Align(abi::maxAlignment));
}

void addParameter(abi::KernelInfo &info, Unit &unit, const Instruction &instruction, const llvm::Argument &argument) {
  abi::Parameter parameter{.name = std::string(unit.spirv.name(instruction))};
  const Type &type = unit.types.get(instruction.type());
  llvm::Type *held = argument.hasByValAttr() ? argument.getParamByValType() : type.ir;
  if (const auto *opaque = llvm::dyn_cast<llvm::TargetExtType>(type.ir)) {
    const bool isImage = opaque->getName() == "spirv.Image";
    if (!isImage && opaque->getName() != "spirv.Sampler")
      instruction.refuse("a kernel cannot take a " + opaque->getName());
    parameter.kind = isImage ? ParameterKind::Image : ParameterKind::Sampler;
    parameter.readOnly = isImage && opaque->int_params().back() == uint32_t(AccessQualifier::ReadOnly);
  } else if (type.ir->isPointerTy() && !argument.hasByValAttr()) {
    parameter.kind = pointerKind(type.storage, instruction);
    if (const Type *pointee = unit.types.pointee(type)) parameter.type = hostType(pointee->ir);
    parameter.readOnly = parameter.kind == ParameterKind::Constant ||
                         unit.spirv.decoration(instruction, Decoration::NonWritable) ||
                         unit.spirv.hasAttribute(instruction, FunctionParameterAttribute::NoWrite) ||
                         unit.spirv.hasAttribute(instruction, FunctionParameterAttribute::NoReadWrite);
  } else {
    parameter.type = hostType(held);
  }

  const llvm::DataLayout &layout = unit.output.getDataLayout();
  const llvm::Align alignment = std::max(blockAlignment(layout, held), argument.getParamAlign().valueOrOne());
  if (alignment > abi::maxAlignment)
    instruction.refuse("arguments aligned to more than " + llvm::Twine(abi::maxAlignment) + " bytes are not supported");
  const uint64_t offset = llvm::alignTo(info.argumentBytes, alignment);
  const uint64_t size = layout.getTypeAllocSize(held);
  if (offset + size > limits::argumentBytes)
    instruction.refuse("the kernel's arguments take more than " + llvm::Twine(limits::argumentBytes) + " bytes");
  parameter.offset = offset;
  parameter.size = size;
  info.argumentBytes = offset + size;
  info.parameters.push_back(std::move(parameter));
}

unsigned floatWidth(Operands &operands) {
  const uint32_t width = operands.literal();
  operands.instruction().require(width == 16 || width == 32 || width == 64, "the width is not 16, 32 or 64");
  return width;
}

/// Modes that are not named here are hints, or ask for what Weft does anyway.
void applyExecutionMode(Unit &unit, const Instruction &instruction, abi::KernelInfo &info, FloatMode &floatMode) {
  Operands operands = instruction.operands();
  operands.id();
  switch (const auto mode = operands.enumerant<ExecutionMode>()) {
  case ExecutionMode::LocalSize:
  case ExecutionMode::LocalSizeId:
    for (uint64_t &size : info.requiredLocalSize.emplace()) {
      size = mode == ExecutionMode::LocalSize ? operands.literal() : unit.constants.integer(operands.id());
      instruction.require(size != 0, "the local size is 0");
    }
    break;
  case ExecutionMode::SubgroupSize:
    info.requiredSubGroupSize = operands.literal();
    if (!llvm::is_contained({8U, 16U, 32U}, info.requiredSubGroupSize))
      instruction.refuse("the sub-group size " + llvm::Twine(info.requiredSubGroupSize) +
                         " is not supported, only 8, 16 and 32");
    break;
  case ExecutionMode::ContractionOff:
  case ExecutionMode::FPFastMathDefault: floatMode.mayContract = false; break;
  case ExecutionMode::DenormFlushToZero: floatMode.flushedWidths |= floatWidth(operands); break;
  case ExecutionMode::RoundingModeRTZ: floatMode.truncatedWidths |= floatWidth(operands); break;
  case ExecutionMode::RoundingModeRTPINTEL:
  case ExecutionMode::RoundingModeRTNINTEL:
  case ExecutionMode::FloatingPointModeALTINTEL:
  case ExecutionMode::Initializer:
  case ExecutionMode::Finalizer: instruction.refuse("the execution mode " + nameOf(mode) + " is not supported");
  default: break;
  }
}

Kernel describeKernel(Unit &unit, const Instruction &entryPoint, const Instruction &definition, llvm::StringRef name) {
  entryPoint.require(!name.empty(), "the kernel has no name");
  if (name.starts_with("llvm.") || name.starts_with("__spirv_"))
    entryPoint.refuse("the name '" + name + "' is reserved");

  abi::KernelInfo info{.name = name.str()};
  FloatMode floatMode{.mayContract = true};
  for (const Instruction *mode : unit.spirv.executionModes(definition))
    applyExecutionMode(unit, *mode, info, floatMode);

  llvm::Function *function = unit.linker.function({&unit, &definition}, floatMode);
  entryPoint.require(function->getReturnType()->isVoidTy(), "a kernel cannot return a value");
  const auto parameters = unit.spirv.parameters(definition);
  entryPoint.require(parameters.size() == function->arg_size(),
                     "the kernel is defined with other parameters elsewhere");
  for (auto [parameter, argument] : llvm::zip(parameters, function->args())) {
    parameter->require(unit.types.get(parameter->type()).ir == argument.getType(),
                       "the kernel is defined with another type elsewhere");
    addParameter(info, unit, *parameter, argument);
  }
  return {std::move(info), function};
}

/// A function like `target` that takes every aggregate as `ptr byval`.
llvm::Function *wrap(Linker &linker, llvm::Function &target) {
  llvm::LLVMContext &context = target.getContext();
  llvm::SmallVector<llvm::Type *> types;
  llvm::AttributeList attributes = target.getAttributes();
  for (const llvm::Argument &argument : target.args()) {
    llvm::Type *type = argument.getType();
    types.push_back(type->isAggregateType() ? llvm::PointerType::getUnqual(context) : type);
    if (!type->isAggregateType()) continue;
    llvm::AttrBuilder byValue(context);
    byValue.addByValAttr(type).addAlignmentAttr(blockAlignment(target.getDataLayout(), type));
    attributes = attributes.addParamAttributes(context, argument.getArgNo(), byValue);
  }
  llvm::Function *wrapper = linker.forwarder(target, llvm::FunctionType::get(target.getReturnType(), types, false));
  wrapper->setAttributes(attributes);
  return wrapper;
}

/// Walks from each local variable up to the kernels, through all that mentions it.
void measureLocalVariables(const llvm::Module &module, std::vector<Kernel> &kernels) {
  llvm::DenseMap<const llvm::Value *, abi::KernelInfo *> infos;
  for (Kernel &kernel : kernels) infos[kernel.function] = &kernel.info;
  for (const llvm::GlobalVariable &variable : module.globals()) {
    if (variable.getAddressSpace() != workgroupAddressSpace) continue;
    llvm::SmallSetVector<const llvm::Value *, 16> reached;
    reached.insert(&variable);
    for (size_t done = 0; done < reached.size(); ++done) {
      if (abi::KernelInfo *info = infos.lookup(reached[done]))
        info->localVariableBytes = llvm::alignTo(info->localVariableBytes, variable.getAlign().valueOrOne()) +
                                   module.getDataLayout().getTypeAllocSize(variable.getValueType());
      for (const llvm::Value *user : reached[done]->users()) {
        const auto *instruction = llvm::dyn_cast<llvm::Instruction>(user);
        reached.insert(instruction ? instruction->getFunction() : user);
      }
    }
  }
}

} // namespace

std::vector<Kernel> findKernels(Linker &linker) {
  std::vector<Kernel> kernels;
  std::set<std::string_view> names;
  for (Unit &unit : linker.units) {
    for (const Instruction *entryPoint : unit.spirv.all(Op::EntryPoint)) {
      Operands operands = entryPoint->operands();
      operands.enumerant<ExecutionModel>();
      const Instruction &definition = unit.spirv.definition(operands.id(), Op::Function);
      const std::string_view name = operands.string();
      if (names.insert(name).second)
        kernels.push_back(describeKernel(unit, *entryPoint, definition, name));
      else if (const auto linkage = unit.spirv.linkage(definition);
               !linkage || linkage->type != LinkageType::LinkOnceODR)
        entryPoint->fail("there is another kernel named '" + llvm::Twine(name) + "'");
    }
  }
  return kernels;
}

void exposeKernels(Linker &linker, std::vector<Kernel> &kernels) {
  llvm::DenseMap<llvm::Function *, unsigned> entryPointCounts;
  for (const Kernel &kernel : kernels) ++entryPointCounts[kernel.function];
  for (Kernel &kernel : kernels) {
    llvm::Function *&function = kernel.function;
    const bool takesAggregate =
        llvm::any_of(function->getFunctionType()->params(), std::mem_fn(&llvm::Type::isAggregateType));
    if (takesAggregate || entryPointCounts[function] > 1 || !function->use_empty()) function = wrap(linker, *function);
    if (llvm::GlobalValue *namesake = linker.output.getNamedValue(kernel.info.name)) namesake->setName("");
    function->setLinkage(llvm::GlobalValue::ExternalLinkage);
    function->setDSOLocal(false);
    function->setName(kernel.info.name);
    function->addFnAttr("weft-kernel");
  }
  measureLocalVariables(linker.output, kernels);
}

} // namespace weft::reader
