#include "jit/backend/KeepBlends.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft::jit {

void keepBlends(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    const auto blend = m_c_Select(m_Load(m_Value()), m_Value());
    auto *store = dyn_cast<StoreInst>(&instruction);
    if (store && store->getValueOperand()->getType()->isVectorTy() &&
        match(store->getValueOperand(), m_CombineOr(blend, m_BitCast(blend))))
      store->setVolatile(true);
  }
}

} // namespace weft::jit
