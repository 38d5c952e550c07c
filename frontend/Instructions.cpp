#include "frontend/Instructions.h"

#include "ir/Alignment.h"
#include "ir/Intrinsics.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::frontend {
namespace {

/// Host memory need not be aligned for vectors.
template <class Access> void relaxAlignment(Access &access) {
  Type *type = getLoadStoreType(&access);
  const Align element = access.getDataLayout().getABITypeAlign(type->getScalarType());
  if (access.getAlign() <= element) return;
  if (type->isVectorTy()) ir::stateAlignment(access, access.getAlign());
  access.setAlignment(element);
}

void conformCall(CallInst &call) {
  const Function *callee = call.getCalledFunction();
  call.setCallingConv(CallingConv::C);
  call.setAttributes(callee && !callee->isDeclaration() ? callee->getAttributes() : AttributeList());
  if (ir::isHint(call.getIntrinsicID())) call.eraseFromParent();
}

/// Whether LLVM makes poison where OpenCL C only leaves the value open.
bool mayBePoison(const Instruction &instruction) {
  if (isa<ExtractElementInst, InsertElementInst>(instruction))
    return !isa<Constant>(instruction.getOperand(instruction.getNumOperands() - 1));
  return isa<FPToSIInst, FPToUIInst>(instruction);
}

void freeze(Instruction &instruction) {
  auto *frozen = new FreezeInst(&instruction, "", std::next(instruction.getIterator()));
  frozen->setDebugLoc(instruction.getDebugLoc());
  instruction.replaceUsesWithIf(frozen, [&](const Use &use) { return use.getUser() != frozen; });
}

} // namespace

void conformInstructions(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    instruction.dropUnknownNonDebugMetadata({LLVMContext::MD_loop});
    if (auto *load = dyn_cast<LoadInst>(&instruction)) {
      relaxAlignment(*load);
    } else if (auto *store = dyn_cast<StoreInst>(&instruction)) {
      relaxAlignment(*store);
    } else if (auto *call = dyn_cast<CallInst>(&instruction)) {
      conformCall(*call);
    } else if (isa<AddrSpaceCastInst>(instruction)) {
      instruction.replaceAllUsesWith(instruction.getOperand(0));
      instruction.eraseFromParent();
    } else if (mayBePoison(instruction)) {
      freeze(instruction);
    }
  }
}

} // namespace weft::frontend
