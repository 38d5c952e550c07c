#include "reader/Kernels.h"

#include "reader/Linker.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <set>

namespace weft::reader {
namespace {

using ir::Kernel;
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

void addParameter(abi::KernelInfo &info, Unit &unit, const Instruction &instruction, const llvm::Argument &argument) {
  abi::Parameter parameter{.name = std::string(unit.spirv.name(instruction))};
  const Type &type = unit.types.get(instruction.type());
  if (type.ir->isPointerTy() && !argument.hasByValAttr()) {
    parameter.kind = pointerKind(type.storage, instruction);
    if (const Type *pointee = unit.types.pointee(type)) parameter.type = ir::hostType(pointee->ir);
    parameter.readOnly = parameter.kind == ParameterKind::Constant ||
                         unit.spirv.decoration(instruction, Decoration::NonWritable) ||
                         unit.spirv.hasAttribute(instruction, FunctionParameterAttribute::NoWrite) ||
                         unit.spirv.hasAttribute(instruction, FunctionParameterAttribute::NoReadWrite);
  }
  if (const ir::Objection objection = ir::addParameter(info, parameter, argument)) instruction.refuse(*objection);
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
    if (const ir::Objection objection = ir::checkSubGroupSize(info.requiredSubGroupSize))
      instruction.refuse(*objection);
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
  if (const ir::Objection objection = ir::checkKernelName(name)) entryPoint.refuse(*objection);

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
    byValue.addByValAttr(type).addAlignmentAttr(ir::blockAlignment(target.getDataLayout(), type));
    attributes = attributes.addParamAttributes(context, argument.getArgNo(), byValue);
  }
  llvm::Function *wrapper = linker.forwarder(target, llvm::FunctionType::get(target.getReturnType(), types, false));
  wrapper->setAttributes(attributes);
  return wrapper;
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

void exposeKernels(Linker &linker, std::span<Kernel> kernels) {
  llvm::DenseMap<llvm::Function *, unsigned> entryPointCounts;
  for (const Kernel &kernel : kernels) ++entryPointCounts[kernel.function];
  for (Kernel &kernel : kernels) {
    llvm::Function *&function = kernel.function;
    const bool takesAggregate =
        llvm::any_of(function->getFunctionType()->params(), std::mem_fn(&llvm::Type::isAggregateType));
    if (takesAggregate || entryPointCounts[function] > 1 || !function->use_empty()) function = wrap(linker, *function);
  }
}

} // namespace weft::reader
