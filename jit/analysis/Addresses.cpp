#include "jit/analysis/Addresses.h"

#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {

std::optional<AddressSum> splitAddress(const Instruction &access) {
  AddressSum sum{const_cast<Value *>(getLoadStorePointerOperand(&access))};
  for (; auto *step = dyn_cast<GetElementPtrInst>(sum.root); sum.root = step->getPointerOperand())
    if (!step->collectOffset(access.getDataLayout(), 64, sum.terms, sum.constant)) return std::nullopt;
  return sum;
}

bool allUsesThroughIndexing(Value &pointer, function_ref<bool(Use &)> test) {
  return all_of(pointer.uses(), [&](Use &use) {
    return isa<GetElementPtrInst>(use.getUser()) ? allUsesThroughIndexing(*use.getUser(), test) : test(use);
  });
}

} // namespace weft::jit
