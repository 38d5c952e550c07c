#include "jit/regions/Scratch.h"

#include "builtins/group/Primitives.h"
#include "jit/kernel/Objects.h"
#include "weft/Error.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::readState;
using builtins::State;

constexpr uint64_t maxPrivateBytes = 16 << 20;
constexpr StringLiteral localAttribute = "weft-local";

/// All that is done with a private variable's address, if that is only indexing, loading and storing.
struct Usage {
  SetVector<Value *> pointers;
  SmallVector<Instruction *> accesses;
};

std::optional<Usage> findUsage(AllocaInst &variable) {
  Usage usage;
  usage.pointers.insert(&variable);
  for (size_t next = 0; next < usage.pointers.size(); ++next)
    for (Use &use : usage.pointers[next]->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      if (isa<GetElementPtrInst, PHINode, SelectInst>(user))
        usage.pointers.insert(user);
      else if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1))
        usage.accesses.push_back(user);
      else
        return std::nullopt;
    }
  const auto mixesInOthers = [&](Value *pointer) {
    return any_of(cast<User>(pointer)->operand_values(), [&](Value *operand) {
      return operand->getType()->isPointerTy() && !usage.pointers.contains(operand);
    });
  };
  return any_of(usage.pointers, mixesInOthers) ? std::nullopt : std::optional(std::move(usage));
}

bool stepsByWholeElements(GetElementPtrInst &address, uint64_t size) {
  SmallMapVector<Value *, APInt, 4> indices;
  APInt constant(64, 0);
  if (!address.collectOffset(address.getDataLayout(), 64, indices, constant)) return false;
  return constant.urem(size) == 0 && all_of(indices, [&](const auto &index) {
           const KnownBits known = computeKnownBits(index.first, address.getDataLayout());
           return known.countMinTrailingZeros() + index.second.countr_zero() >= Log2_64(size);
         });
}

/// 0 if the accesses don't all fall on elements of one size.
uint64_t commonElementSize(const Usage &usage) {
  const auto sizeOf = [](Instruction *access) -> uint64_t {
    return access->getDataLayout().getTypeAllocSize(getLoadStoreType(access));
  };
  if (usage.accesses.empty() || !all_equal(map_range(usage.accesses, sizeOf))) return 0;
  const uint64_t size = sizeOf(usage.accesses[0]);
  const bool aligned =
      isPowerOf2_64(size) && size <= 8 && all_of(usage.pointers, [&](Value *pointer) {
        return !isa<GetElementPtrInst>(pointer) || stepsByWholeElements(*cast<GetElementPtrInst>(pointer), size);
      });
  return aligned ? size : 0;
}

/// The variable moves to a made-up address, so that each pointer into it is a number that gives its row.
void interleave(AllocaInst &variable, const Usage &usage, uint64_t array, uint64_t elementSize) {
  constexpr uint64_t origin = 1 << 16;
  for (Value *pointer : usage.pointers)
    if (auto *address = dyn_cast<GetElementPtrInst>(pointer)) address->setNoWrapFlags(GEPNoWrapFlags::none());
  IRBuilder<> builder(variable.getContext());
  for (Instruction *access : usage.accesses) {
    builder.SetInsertPoint(access);
    Value *number = builder.CreatePtrToInt(getLoadStorePointerOperand(access), builder.getInt64Ty());
    Value *row =
        builder.CreateMul(builder.CreateSub(number, builder.getInt64(origin)), readState(builder, State::SlotCount));
    access->setOperand(isa<LoadInst>(access) ? 0 : 1,
                       builder.CreatePtrAdd(elementAddress(builder, array, elementSize), row));
    setLoadStoreAlignment(access, Align(1));
  }
  variable.replaceAllUsesWith(ConstantExpr::getIntToPtr(builder.getInt64(origin), variable.getType()));
}

void movePrivateVariable(AllocaInst &variable, Scratch &scratch) {
  const std::optional<TypeSize> bytes = variable.getAllocationSize(variable.getDataLayout());
  if (!bytes || *bytes > maxPrivateBytes || scratch.bytesPerSlot + *bytes > maxPrivateBytes)
    throw Error(Error::Kind::Unsupported, "kernel '" + variable.getFunction()->getName().str() + "' needs more than " +
                                              std::to_string(maxPrivateBytes) + " bytes of private memory");
  const Align alignment = std::clamp(variable.getAlign(), Align(8), Align(abi::maxAlignment));
  const uint64_t size = alignTo(*bytes, alignment);
  const uint64_t array = scratch.addArray(size, alignment);

  const std::optional<Usage> usage = findUsage(variable);
  if (const uint64_t elementSize = usage ? commonElementSize(*usage) : 0) {
    interleave(variable, *usage, array, elementSize);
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
