#include "jit/kernel/VariableLengthArrays.h"

#include "abi/Launch.h"
#include "builtins/group/Primitives.h"
#include "jit/Structured.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr uint64_t capacity = abi::maxVariableLengthBytes;

Value *allocate(AllocaInst &array, AllocaInst *stack, AllocaInst *used) {
  IRBuilder<> builder(&array);
  const uint64_t elementSize = array.getDataLayout().getTypeAllocSize(array.getAllocatedType());
  const uint64_t alignment = std::min<uint64_t>(array.getAlign().value(), abi::maxAlignment);
  Value *start =
      builder.CreateAnd(builder.CreateAdd(loadVariable(builder, used), builder.getInt64(alignment - 1)), -alignment);
  Value *length = builder.CreateZExtOrTrunc(array.getArraySize(), builder.getInt64Ty());
  Value *end = builder.CreateAdd(start, builder.CreateMul(length, builder.getInt64(elementSize)));
  Value *overflows =
      builder.CreateOr(builder.CreateICmpUGT(length, builder.getInt64(capacity / std::max<uint64_t>(elementSize, 1))),
                       builder.CreateICmpUGT(end, builder.getInt64(capacity)));
  builder.CreateStore(end, used);
  Value *address = builder.CreatePtrAdd(stack, start);

  Instruction *stop = SplitBlockAndInsertIfThen(overflows, &array, true);
  builder.SetInsertPoint(stop);
  builder
      .CreateStore(builder.getInt32(static_cast<uint32_t>(abi::Fault::VariableLengthArraysTooLarge)),
                   builtins::readState(builder, builtins::State::Fault))
      ->setAtomic(AtomicOrdering::Monotonic);
  builder.CreateRetVoid();
  stop->eraseFromParent();
  return address;
}

} // namespace

void lowerVariableLengthArrays(Function &kernel) {
  const auto usesStack = [](const Instruction &instruction) {
    if (const auto *array = dyn_cast<AllocaInst>(&instruction)) return !array->isStaticAlloca();
    const auto *call = dyn_cast<IntrinsicInst>(&instruction);
    return call &&
           (call->getIntrinsicID() == Intrinsic::stacksave || call->getIntrinsicID() == Intrinsic::stackrestore);
  };
  const auto users = to_vector(make_pointer_range(make_filter_range(instructions(kernel), usesStack)));
  if (users.empty()) return;

  // Splitting the entry block must leave the fixed variables in it.
  BasicBlock &entry = kernel.getEntryBlock();
  for (Instruction &variable : make_early_inc_range(entry))
    if (isa<AllocaInst>(variable) && !usesStack(variable) && &variable != &entry.front())
      variable.moveBefore(entry.begin());
  IRBuilder<> builder(&entry.front());
  AllocaInst *stack = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), capacity));
  stack->setAlignment(Align(abi::maxAlignment));
  AllocaInst *used = builder.CreateAlloca(builder.getInt64Ty());
  builder.CreateStore(builder.getInt64(0), used);

  for (Instruction *user : users) {
    builder.SetInsertPoint(user);
    if (auto *array = dyn_cast<AllocaInst>(user))
      user->replaceAllUsesWith(allocate(*array, stack, used));
    else if (user->getType()->isVoidTy())
      builder.CreateStore(builder.CreatePtrToInt(user->getOperand(0), builder.getInt64Ty()), used);
    else
      user->replaceAllUsesWith(builder.CreateIntToPtr(loadVariable(builder, used), user->getType()));
    user->eraseFromParent();
  }
}

} // namespace weft::jit
