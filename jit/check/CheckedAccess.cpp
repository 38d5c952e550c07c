#include "jit/check/CheckedAccess.h"

#include "ir/Alignment.h"
#include "jit/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

using Kind = abi::CheckSite::Kind;
using Needs = abi::CheckSite::Needs;

/// Marks the loads that the source has. The others are pieces that LLVM has cut from a copy.
constexpr StringLiteral wholeLoad = "weft.whole";

void mark(Instruction &instruction, unsigned kind) {
  instruction.setMetadata(kind, MDNode::get(instruction.getContext(), {}));
}

/// To set one component of a vector, clang loads all of them. DPC++ saves and restores a group's variables wholesale.
bool isOnlyWrittenBack(const LoadInst &load) {
  SmallSetVector<const Value *, 8> copies;
  copies.insert(&load);
  for (size_t next = 0; next < copies.size(); ++next)
    for (const User *user : copies[next]->users()) {
      const auto *store = dyn_cast<StoreInst>(user);
      if (isa<PHINode, FreezeInst, InsertElementInst, ShuffleVectorInst>(user))
        copies.insert(user);
      else if (!store || store->getPointerOperand() != load.getPointerOperand())
        return false;
    }
  return true;
}

Needs needsOf(const LoadInst &load) {
  // Optimizers copy a small struct as one integer, and cut a large one into members and padding.
  const bool isOnlyCopied = all_of(load.users(), IsaPred<StoreInst, PHINode>);
  if ((isOnlyCopied && !load.hasMetadata(wholeLoad)) || isOnlyWrittenBack(load)) return Needs::Nothing;
  const bool hasParts = isOnlyCopied || load.getType()->isVectorTy() || load.getType()->isAggregateType();
  return hasParts ? Needs::SomeBytes : Needs::AllBytes;
}

CheckedAccess describe(Instruction &instruction, unsigned operand, Type *type, Kind kind, Needs needs,
                       AtomicOrdering order, Align alignment) {
  const uint64_t bytes = instruction.getDataLayout().getTypeStoreSize(type);
  return {&instruction,
          &instruction.getOperandUse(operand),
          ConstantInt::get(Type::getInt64Ty(type->getContext()), bytes),
          {.kind = kind,
           .needs = needs,
           .acquires = kind != Kind::AtomicWrite && isAcquireOrStronger(order),
           .releases = kind != Kind::AtomicRead && isReleaseOrStronger(order),
           .alignment = static_cast<uint32_t>(std::max(alignment.value(), ir::statedAlignment(instruction)))}};
}

void collect(Instruction &instruction, std::vector<CheckedAccess> &accesses) {
  if (auto *load = dyn_cast<LoadInst>(&instruction)) {
    accesses.push_back(describe(*load, 0, load->getType(), load->isSimple() ? Kind::Read : Kind::AtomicRead,
                                needsOf(*load), load->getOrdering(), load->getAlign()));
  } else if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    accesses.push_back(describe(*store, 1, store->getValueOperand()->getType(),
                                store->isAtomic() ? Kind::AtomicWrite : Kind::Write, Needs::Nothing,
                                store->getOrdering(), store->getAlign()));
  } else if (auto *update = dyn_cast<AtomicRMWInst>(&instruction)) {
    const bool onlyStores = update->getOperation() == AtomicRMWInst::Xchg && update->use_empty();
    accesses.push_back(describe(*update, 0, update->getType(), Kind::AtomicUpdate,
                                onlyStores ? Needs::Nothing : Needs::AllBytes, update->getOrdering(),
                                update->getAlign()));
  } else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
    accesses.push_back(describe(*exchange, 0, exchange->getNewValOperand()->getType(), Kind::AtomicUpdate,
                                Needs::AllBytes, exchange->getMergedOrdering(), exchange->getAlign()));
  } else if (auto *call = dyn_cast<MemIntrinsic>(&instruction)) {
    if (auto *copy = dyn_cast<MemTransferInst>(call))
      accesses.push_back(
          {call, &copy->getRawSourceUse(), call->getLength(), {.needs = Needs::SomeBytes, .isCopy = true}});
    accesses.push_back({call, &call->getRawDestUse(), call->getLength(), {.kind = Kind::Write, .isCopy = true}});
  }
}

std::optional<uint64_t> sizeOfOwnVariable(const Value &base, const DataLayout &layout) {
  if (const auto *variable = dyn_cast<AllocaInst>(&base)) return variable->getAllocationSize(layout);
  const auto *argument = dyn_cast<Argument>(&base);
  if (!argument || !argument->hasByValAttr()) return std::nullopt;
  return layout.getTypeAllocSize(argument->getParamByValType());
}

} // namespace

std::optional<bool> CheckedAccess::fitsOwnVariable() const {
  const DataLayout &layout = instruction->getDataLayout();
  APInt offset(64, 0);
  const std::optional<uint64_t> size =
      sizeOfOwnVariable(*address->get()->stripAndAccumulateConstantOffsets(layout, offset, true), layout);
  const auto *count = dyn_cast<ConstantInt>(bytes);
  if (!size || !count) return std::nullopt;
  return offset.ule(*size) && count->getValue().ule(*size - offset.getZExtValue()) && offset.urem(site.alignment) == 0;
}

bool isFromSource(const GlobalVariable &variable) { return variable.getName().contains("variable."); }

std::vector<CheckedAccess> findAccesses(Function &kernel) {
  std::vector<CheckedAccess> accesses;
  for (Instruction &instruction : instructions(kernel))
    if (!instruction.hasMetadata(LLVMContext::MD_nosanitize) &&
        !instruction.hasMetadata(LLVMContext::MD_invariant_load))
      collect(instruction, accesses);
  std::erase_if(accesses, [](const CheckedAccess &access) {
    const auto *variable = dyn_cast<GlobalVariable>(getUnderlyingObject(access.address->get()));
    return variable && !isFromSource(*variable);
  });
  return accesses;
}

void exemptLibrary(Module &module, const Function &kernel) {
  for (Function &function : module)
    if (&function != &kernel && !function.getName().starts_with("function."))
      for (Instruction &instruction : instructions(function))
        if (instruction.mayReadOrWriteMemory()) mark(instruction, LLVMContext::MD_nosanitize);
}

void promoteForChecks(Function &kernel, Passes &passes) {
  for (Instruction &instruction : instructions(kernel)) {
    if (auto *address = dyn_cast<GetElementPtrInst>(&instruction)) address->setNoWrapFlags(GEPNoWrapFlags::none());
    if (isa<LoadInst>(instruction)) mark(instruction, kernel.getContext().getMDKindID(wholeLoad));
  }
  passes.run(kernel, "lower-expect,mem2reg");

  // A variable whose address is handed to a call stays in memory.
  IRBuilder<> builder(kernel.getContext());
  FunctionCallee keep = kernel.getParent()->getOrInsertFunction("weft.keep", builder.getVoidTy(), builder.getPtrTy());
  for (const CheckedAccess &access : findAccesses(kernel)) {
    if (access.fitsOwnVariable() != false) continue;
    builder.SetInsertPoint(access.instruction);
    builder.CreateCall(keep, getUnderlyingObject(access.address->get(), 0));
  }
  passes.run(kernel, "sroa");
  while (!keep.getCallee()->use_empty()) cast<Instruction>(keep.getCallee()->user_back())->eraseFromParent();
}

} // namespace weft::jit
