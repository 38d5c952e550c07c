#include "ir/Intrinsics.h"
#include "reader/Step.h"
#include "reader/rules/Intrinsics.h"

namespace weft::reader {
namespace {

namespace Intrinsic = llvm::Intrinsic;

/// The conditions that LLVM's verifier checks beyond the signature.
bool isWellFormed(Intrinsic::ID id, const llvm::FunctionType &type) {
  switch (id) {
  case Intrinsic::bswap: return type.getReturnType()->getScalarSizeInBits() % 16 == 0;
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
    if (type.getReturnType()->getScalarSizeInBits() < 2) return false;
    [[fallthrough]];
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return type.getParamType(0)->getWithNewType(type.getReturnType()->getScalarType()) == type.getReturnType();
  default: return true;
  }
}

} // namespace

llvm::Value *callImportedIntrinsic(Step &step, llvm::StringRef name) {
  const Intrinsic::ID id = Intrinsic::lookupIntrinsicID(name);
  if (ir::isHint(id)) return nullptr;
  if (!ir::isPortable(id)) step.instruction().refuse("the imported intrinsic '" + name + "' is not supported");

  const llvm::SmallVector<llvm::Value *> arguments = step.remainingValues();
  llvm::FunctionType *type = ir::signatureOf(step.type, arguments);
  llvm::SmallVector<llvm::Type *> overloads;
  step.require(Intrinsic::getIntrinsicSignature(id, type, overloads) && isWellFormed(id, *type),
               "the types do not fit '" + name + "'");
  llvm::Function *callee = Intrinsic::getOrInsertDeclaration(&step.unit.output, id, overloads);
  for (const auto [index, argument] : llvm::enumerate(arguments))
    step.require(!callee->hasParamAttribute(index, llvm::Attribute::ImmArg) || llvm::isa<llvm::ConstantInt>(argument),
                 "argument " + llvm::Twine(index) + " of '" + name + "' must be a constant");
  return step.builder.CreateCall(callee, arguments);
}

} // namespace weft::reader
