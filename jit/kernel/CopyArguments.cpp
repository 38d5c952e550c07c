#include "jit/kernel/CopyArguments.h"

#include "jit/analysis/Addresses.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool reads(const Use &use) {
  return isa<LoadInst>(use.getUser()) || (isa<MemTransferInst>(use.getUser()) && use.getOperandNo() == 1);
}

} // namespace

void copyWrittenArguments(Function &kernel) {
  for (Argument &argument : kernel.args()) {
    Type *type = argument.getParamByValType();
    if (!type) continue;
    argument.removeAttr(Attribute::ByVal);
    argument.removeAttr(Attribute::Alignment);
    const uint64_t size = kernel.getDataLayout().getTypeAllocSize(type);
    if (!allUsesThroughIndexing(argument, reads)) {
      IRBuilder<> builder(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      AllocaInst *copy = builder.CreateAlloca(type);
      argument.replaceAllUsesWith(copy);
      builder.CreateMemCpy(copy, Align(1), &argument, Align(1), size);
    }
    // Nothing writes the argument block while the kernel runs.
    argument.addAttr(Attribute::NoAlias);
    argument.addAttr(Attribute::ReadOnly);
    if (size) argument.addAttr(Attribute::getWithDereferenceableBytes(kernel.getContext(), size));
  }
}

} // namespace weft::jit
