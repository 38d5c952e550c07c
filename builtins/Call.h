#pragma once

#include "abi/CpuLevel.h"
#include "builtins/Builtin.h"
#include "builtins/Signature.h"
#include "builtins/Stem.h"
#include "ir/Operations.h"

#include <llvm/IR/IRBuilder.h>

namespace weft::builtins {

/// A call of a builtin, and the builder that emits its replacement. The call's fast-math flags don't reach the builder.
class Call : public llvm::IRBuilder<> {
public:
  using Values = llvm::SmallVector<llvm::Value *, 4>;

  /// `original` matches the signature.
  Call(llvm::CallInst &original, const Stem &stem, std::string_view signature, abi::CpuLevel cpu);

  const llvm::CallInst &original;
  const Stem stem;
  const abi::CpuLevel cpu;
  llvm::Type *const type; ///< Of the result.
  Values operands;        ///< With scalars among vectors repeated.

  llvm::Value *operator[](unsigned index) const { return operands[index]; }

  /// Calls `weft.<name>.<f32 or f64>` of lane/ for each component. The first argument's type picks the version, and
  /// half goes through float. The result has that type unless `result` says otherwise.
  llvm::Value *library(llvm::StringRef name, llvm::ArrayRef<llvm::Value *> arguments, llvm::Type *result = nullptr);

  /// Calls a function that needs no definition here, or that lane/ defines, just as it is.
  llvm::CallInst *external(const llvm::Twine &name, llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments);

  /// A scalar has one component: itself.
  Values components(llvm::Value *value);
  llvm::Value *compose(llvm::ArrayRef<llvm::Value *> components);

  /// Half as float; anything else as it is.
  llvm::Value *promote(llvm::Value *value);
  /// To the floating type `target`, correctly rounded.
  llvm::Value *convert(llvm::Value *value, llvm::Type *target, Rounding rounding = Rounding::NearestEven);

  /// One AVX-512 instruction for each component. `source` is "signed", "unsigned" or "real".
  llvm::Value *convertByInstruction(llvm::StringRef source, llvm::Value *value, llvm::Type *target, Rounding rounding);

  /// a * b + c, fused if the CPU can.
  llvm::Value *multiplyAdd(llvm::Value *a, llvm::Value *b, llvm::Value *c);
  llvm::Value *magnitude(llvm::Value *value) { return ir::magnitude(*this, value); }
  llvm::Value *bits(llvm::Value *value) { return ir::bitsOf(*this, value); }

  // These assume the alignment of a component, and no more.
  llvm::Value *load(llvm::Type *valueType, llvm::Value *address);
  void store(llvm::Value *value, llvm::Value *address);

private:
  llvm::Value *narrow(llvm::Value *value, llvm::Type *target, Rounding rounding);
  llvm::Value *narrowToOddFloat(llvm::Value *value);
};

/// The lowering of a builtin that is an intrinsic with the same operands.
template <llvm::Intrinsic::ID Id> llvm::Value *intrinsic(Call &call) {
  return call.CreateIntrinsic(call.type, Id, call.operands);
}

/// Moves `nearest`, the float nearest to some exact value, to the neighbour that a directed rounding asks for.
/// `tooLarge` and `tooSmall` compare its magnitude with that of the exact value.
llvm::Value *redirect(Call &call, llvm::Value *nearest, llvm::Value *tooLarge, llvm::Value *tooSmall,
                      Rounding rounding);

} // namespace weft::builtins
