#include "jit/check/Origins.h"

#include "ir/KernelIr.h"
#include "jit/check/CheckedAccess.h"
#include "jit/check/Hooks.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

using abi::Space;

/// Clang calls a function's static variable `function.name`, and LLVM appends a dot and a number to a namesake.
std::string sourceName(const GlobalVariable &variable) {
  StringRef name = variable.getName().split("variable.").second;
  name.consume_front("variable.");
  const auto [first, rest] = name.split('.');
  const StringRef second = rest.split('.').first;
  return (second.empty() || isDigit(second.front()) ? first : second).str();
}

Space spaceOf(const GlobalVariable &variable) {
  if (variable.getAddressSpace() == ir::workgroupAddressSpace) return Space::Local;
  return variable.isConstant() ? Space::Constant : Space::Global;
}

Space spaceOf(const abi::Parameter &parameter) {
  switch (parameter.kind) {
  case abi::Parameter::Kind::Global: return Space::Global;
  case abi::Parameter::Kind::Constant: return Space::Constant;
  case abi::Parameter::Kind::Local: return Space::Local;
  default: return Space::Private;
  }
}

Value *asFlatPointer(Value &pointer) {
  auto *variable = dyn_cast<GlobalVariable>(&pointer);
  if (!variable) return &pointer;
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(variable, PointerType::getUnqual(pointer.getContext()));
}

} // namespace

Origins::Origins(Function &kernel, const abi::KernelInfo &info, abi::CheckTable &table) : kernel(kernel), table(table) {
  const DataLayout &layout = kernel.getDataLayout();
  for (auto [argument, parameter] : zip(kernel.args(), info.parameters))
    addVariable(argument, {parameter.name, spaceOf(parameter), parameter.size});
  for (GlobalVariable &variable : kernel.getParent()->globals())
    if (isFromSource(variable) && !variable.use_empty())
      addVariable(variable,
                  {sourceName(variable), spaceOf(variable), layout.getTypeAllocSize(variable.getValueType())});
  for (Instruction &instruction : instructions(kernel))
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      addVariable(*variable, {variable->getName().split('.').first.str(), Space::Private,
                              variable->getAllocationSize(layout).value_or(TypeSize::getZero())});
}

void Origins::addVariable(Value &variable, abi::CheckVariable description) {
  const uint32_t index = table.variables.size();
  const bool isBuffer =
      isa<Argument>(variable) && (description.space == Space::Global || description.space == Space::Constant);
  table.variables.push_back(std::move(description));
  if (!variable.getType()->isPointerTy()) return;

  // Only its declaration tells how long a variable-length array is, so it goes by its address.
  const auto *array = dyn_cast<AllocaInst>(&variable);
  const bool hasFixedSize = !array || isa<ConstantInt>(array->getArraySize());
  if (hasFixedSize)
    known[&variable] = {ConstantInt::get(Type::getInt32Ty(kernel.getContext()), index), asFlatPointer(variable)};
  if (!hasFixedSize || isa<GlobalVariable>(variable) || (!isBuffer && PointerMayBeCaptured(&variable, true)))
    escaped[&variable] = index;
}

Origin Origins::of(Value *pointer) {
  while (isa<GEPOperator, AddrSpaceCastOperator, FreezeInst>(pointer)) pointer = cast<User>(pointer)->getOperand(0);
  if (const auto found = known.find(pointer); found != known.end()) return found->second;
  const Origin origin = find(pointer);
  return known[pointer] = origin;
}

Origin Origins::find(Value *pointer) {
  IRBuilder<> builder(kernel.getContext());
  if (auto *choice = dyn_cast<SelectInst>(pointer)) {
    const Origin first = of(choice->getTrueValue()), second = of(choice->getFalseValue());
    builder.SetInsertPoint(choice);
    return {builder.CreateSelect(choice->getCondition(), first.variable, second.variable),
            builder.CreateSelect(choice->getCondition(), first.start, second.start)};
  }
  if (auto *phi = dyn_cast<PHINode>(pointer)) {
    builder.SetInsertPoint(phi);
    PHINode *variable = builder.CreatePHI(builder.getInt32Ty(), 2), *start = builder.CreatePHI(builder.getPtrTy(), 2);
    known[pointer] = {variable, start};
    for (const auto &[value, block] : zip(phi->incoming_values(), phi->blocks())) {
      const Origin incoming = of(value);
      variable->addIncoming(incoming.variable, block);
      start->addIncoming(incoming.start, block);
    }
    return {variable, start};
  }
  hasUnknown = true;
  return {builder.getInt32(abi::CheckTable::unknownVariable), asFlatPointer(*pointer)};
}

void Origins::noteWrite(const Origin &origin) {
  for (SmallVector<Value *> work = {origin.variable}; !work.empty();) {
    Value *variable = work.pop_back_val();
    if (!written.insert(variable).second) continue;
    if (const auto *index = dyn_cast<ConstantInt>(variable))
      (index->isMinusOne() ? table.writesUnknownVariables : table.variables[index->getZExtValue()].isWritten) = true;
    else if (auto *merge = dyn_cast<Instruction>(variable))
      append_range(work, drop_begin(merge->operand_values(), isa<SelectInst>(merge)));
  }
}

void Origins::declareEscapedVariables() {
  if (!hasUnknown) return;
  for (const auto &[variable, index] : escaped) {
    auto *array = dyn_cast<AllocaInst>(variable);
    IRBuilder<> builder(array ? array->getNextNode() : &kernel.getEntryBlock().front());
    Value *bytes = builder.getInt64(table.variables[index].bytes);
    if (array)
      bytes = builder.CreateMul(builder.CreateZExtOrTrunc(array->getArraySize(), builder.getInt64Ty()),
                                builder.getInt64(kernel.getDataLayout().getTypeAllocSize(array->getAllocatedType())));
    callHook(builder, Hook::Declare, {builder.getInt32(index), asFlatPointer(*variable), bytes});
  }
}

} // namespace weft::jit
