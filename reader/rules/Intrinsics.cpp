#include "reader/Step.h"
#include "reader/rules/Imports.h"

namespace weft::reader {
namespace {

namespace Intrinsic = llvm::Intrinsic;

/// Those that every CPU has code for, with no help from a library.
constexpr Intrinsic::ID accepted[] = {
    Intrinsic::abs,
    Intrinsic::smin,
    Intrinsic::smax,
    Intrinsic::umin,
    Intrinsic::umax,
    Intrinsic::scmp,
    Intrinsic::ucmp,
    Intrinsic::sadd_sat,
    Intrinsic::ssub_sat,
    Intrinsic::uadd_sat,
    Intrinsic::usub_sat,
    Intrinsic::sadd_with_overflow,
    Intrinsic::ssub_with_overflow,
    Intrinsic::smul_with_overflow,
    Intrinsic::uadd_with_overflow,
    Intrinsic::usub_with_overflow,
    Intrinsic::umul_with_overflow,
    Intrinsic::bswap,
    Intrinsic::bitreverse,
    Intrinsic::ctpop,
    Intrinsic::ctlz,
    Intrinsic::cttz,
    Intrinsic::fshl,
    Intrinsic::fshr,
    Intrinsic::fabs,
    Intrinsic::copysign,
    Intrinsic::sqrt,
    Intrinsic::fmuladd,
    Intrinsic::floor,
    Intrinsic::ceil,
    Intrinsic::trunc,
    Intrinsic::rint,
    Intrinsic::roundeven,
    Intrinsic::minnum,
    Intrinsic::maxnum,
    Intrinsic::minimum,
    Intrinsic::maximum,
    Intrinsic::fptosi_sat,
    Intrinsic::fptoui_sat,
    Intrinsic::memcpy,
    Intrinsic::memmove,
    Intrinsic::memset,
    Intrinsic::assume,
    Intrinsic::expect,
};

constexpr Intrinsic::ID hints[] = {
    Intrinsic::lifetime_start, Intrinsic::lifetime_end, Intrinsic::invariant_end,  Intrinsic::prefetch,
    Intrinsic::donothing,      Intrinsic::sideeffect,   Intrinsic::var_annotation,
};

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
  if (llvm::is_contained(hints, id)) return nullptr;
  if (!llvm::is_contained(accepted, id))
    step.instruction().refuse("the imported intrinsic '" + name + "' is not supported");

  const llvm::SmallVector<llvm::Value *> arguments = step.remainingValues();
  llvm::FunctionType *type = signatureOf(step.type, arguments);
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
