#include "jit/regions/Scratch.h"

#include "builtins/group/Primitives.h"
#include "jit/kernel/Objects.h"
#include "jit/kernel/PrivateArray.h"
#include "weft/Error.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::readState;
using builtins::State;

constexpr uint64_t maxPrivateBytes = 16 << 20;
constexpr StringLiteral localAttribute = "weft-local";

/// Each element becomes a row, with a place for each slot.
void interleave(const PrivateArray &elements, uint64_t array) {
  elements.replaceByNumbers();
  for (Instruction *access : elements.accesses) {
    IRBuilder<> builder(access);
    Value *number = builder.CreatePtrToInt(getLoadStorePointerOperand(access), builder.getInt64Ty());
    Value *row = builder.CreateMul(builder.CreateSub(number, builder.getInt64(PrivateArray::origin)),
                                   readState(builder, State::SlotCount));
    access->setOperand(isa<LoadInst>(access) ? 0 : 1,
                       builder.CreatePtrAdd(elementAddress(builder, array, elements.elementSize), row));
    setLoadStoreAlignment(access, Align(1));
  }
}

void movePrivateVariable(AllocaInst &variable, Scratch &scratch) {
  const std::optional<TypeSize> bytes = variable.getAllocationSize(variable.getDataLayout());
  if (!bytes || *bytes > maxPrivateBytes || scratch.bytesPerSlot + *bytes > maxPrivateBytes)
    throw Error(Error::Kind::Unsupported, "kernel '" + variable.getFunction()->getName().str() + "' needs more than " +
                                              std::to_string(maxPrivateBytes) + " bytes of private memory");
  const Align alignment = std::clamp(variable.getAlign(), Align(8), Align(abi::maxAlignment));
  const uint64_t size = alignTo(*bytes, alignment);
  const uint64_t array = scratch.addArray(size, alignment);

  if (const auto elements = PrivateArray::around(variable); elements && elements->variables.size() == 1) {
    interleave(*elements, array);
  } else {
    IRBuilder<> builder(&variable);
    variable.replaceAllUsesWith(elementAddress(builder, array, size));
  }
  variable.eraseFromParent();
}

void moveLocalVariable(GlobalVariable &variable, Function &kernel, Scratch &scratch) {
  convertUsersOfConstantsToInstructions(&variable, &kernel);
  IRBuilder<> builder(&kernel.getEntryBlock().front());
  Value *address = builder.CreateConstGEP1_64(builder.getInt8Ty(), readState(builder, State::LocalMemory),
                                              scratch.localVariableBytes);
  variable.replaceUsesWithIf(builder.CreateAddrSpaceCast(address, variable.getType()),
                             [](Use &use) { return isa<Instruction>(use.getUser()); });
  scratch.localVariableBytes +=
      alignTo(kernel.getDataLayout().getTypeAllocSize(variable.getValueType()), abi::maxAlignment);
}

} // namespace

uint64_t Scratch::addArray(uint64_t elementSize, Align alignment) {
  const uint64_t array = alignTo(bytesPerSlot, alignment);
  bytesPerSlot = array + elementSize;
  return array;
}

Value *arrayAddress(IRBuilderBase &builder, uint64_t array) {
  Value *offset = builder.CreateMul(readState(builder, State::SlotCount), builder.getInt64(array));
  return builder.CreatePtrAdd(readState(builder, State::PrivateMemory), offset);
}

Value *elementAddress(IRBuilderBase &builder, uint64_t array, uint64_t elementSize) {
  Value *offset = builder.CreateMul(readState(builder, State::Slot), builder.getInt64(elementSize));
  return builder.CreatePtrAdd(arrayAddress(builder, array), offset);
}

Scratch moveVariablesToScratch(Function &kernel, const abi::KernelInfo &info) {
  Scratch scratch;
  for (Instruction &instruction : make_early_inc_range(instructions(kernel)))
    if (auto *variable = dyn_cast<AllocaInst>(&instruction)) movePrivateVariable(*variable, scratch);
  for (GlobalVariable *variable : localVariablesOf(kernel)) moveLocalVariable(*variable, kernel, scratch);
  for (const auto [index, parameter] : enumerate(info.parameters))
    if (parameter.kind == abi::Parameter::Kind::Local)
      kernel.getArg(index)->addAttr(Attribute::get(kernel.getContext(), localAttribute));
  for (Instruction &access : instructions(kernel))
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(access) && isInScratch(access.getOperand(0)))
      setAtomicSyncScopeID(&access, SyncScope::SingleThread);
  return scratch;
}

bool isInScratch(const Value *address) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(address, objects, nullptr, 0);
  return all_of(objects, [](const Value *object) {
    if (const auto *argument = dyn_cast<Argument>(object)) return argument->hasAttribute(localAttribute);
    const auto read = builtins::asStateRead(object);
    return read && (read->state == State::LocalMemory || read->state == State::PrivateMemory);
  });
}

} // namespace weft::jit
