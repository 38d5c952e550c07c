#pragma once

#include "ir/Types.h"
#include "reader/FloatMode.h"
#include "reader/Unit.h"
#include "reader/rules/Rules.h"

#include <llvm/Analysis/TargetFolder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace weft::reader {

class Body;

using Builder = llvm::IRBuilder<llvm::TargetFolder>;

/// Where a step gets the values of its operands: a function's body, or the module's constants.
class ValueSource {
public:
  virtual llvm::Value *value(Id id) = 0;

protected:
  ~ValueSource() = default;
};

/// The translation of one instruction: all that a rule sees.
///
/// The accessors each take the next operand, and fail unless it has the kind of type that they name. LLVM is built
/// without assertions, so a rule passes nothing to the builder that it has not checked.
class Step : public Operands {
public:
  Step(Unit &unit, const Instruction &instruction, Builder &builder, ValueSource &values, Body *body = nullptr);

  /// Applies `rule` to the operands not yet read, and checks the result. It is null if the instruction has none.
  llvm::Value *run(const Rule &rule);

  llvm::Value *value() { return values.value(id()); }
  llvm::Value *value(llvm::Type *expected) { return valueOf(id(), expected); }
  llvm::Value *valueOf(Id id, llvm::Type *expected);
  llvm::Value *integers() { return next(&llvm::Type::isIntOrIntVectorTy, "an integer or a vector of them"); }
  llvm::Value *floats() { return next(&llvm::Type::isFPOrFPVectorTy, "a float or a vector of them"); }
  llvm::Value *integer() { return next(&llvm::Type::isIntegerTy, "an integer"); }
  llvm::Value *vector() { return next(&llvm::Type::isVectorTy, "a vector"); }
  llvm::Value *pointer() { return next(&llvm::Type::isPointerTy, "a pointer"); }
  llvm::SmallVector<llvm::Value *> remainingValues();
  /// A literal number of that many bits, which takes one word or more.
  llvm::APInt wideLiteral(unsigned width);
  /// The SPIR-V type of the next operand, which stays unread.
  const Type &peekType() const { return unit.types.of(Operands(*this).id()); }

  void require(bool condition, const llvm::Twine &message) const { instruction().require(condition, message); }
  /// Fails unless both are scalars, or vectors with the same number of components.
  void requireSameShape(const llvm::Type *one, const llvm::Type *other) const;

  std::optional<Operands> decoration(Decoration kind) const { return unit.spirv.decoration(instruction(), kind); }

  Op op() const { return rule->op; }
  llvm::StringRef opName() const; ///< Without "Op".
  template <class Detail> Detail detail() const { return static_cast<Detail>(rule->detail); }
  FloatMode floatMode() const;

  /// `value`, with some fixed value wherever it is poison.
  llvm::Value *freeze(llvm::Value *value);

  /// A call of `__spirv_<name>`.
  llvm::CallInst *callBuiltin(const llvm::Twine &name, llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments);

  Unit &unit;
  Builder &builder;
  Body *const body;       ///< Null for a constant.
  const Type &resultType; ///< Void if there is no result.
  llvm::Type *const type; ///< The result's, in kernel IR.

private:
  llvm::Value *next(bool (llvm::Type::*isExpected)() const, const char *expected);

  ValueSource &values;
  const Rule *rule = nullptr;
};

/// Refuses a composite that is too large to be held outside memory.
void checkFitsInRegisters(const Type &type, const Instruction &user);

} // namespace weft::reader
