#pragma once

#include "ir/Mangling.h"
#include "ir/Types.h"

#include <llvm/IR/IRBuilder.h>

#include <span>

namespace weft::ir {

class Call;

/// The stem of a builtin, without `__spirv_`, by the type of the first argument or of what that points to.
struct Stems {
  const char *forSigned = nullptr;
  const char *forUnsigned = forSigned;
  const char *forFloating = forSigned;
};

/// One row of the table that says what OpenCL C's functions mean.
struct Rule {
  /// A final `*` stands for any ending.
  std::string_view name;
  /// Emits the replacement, and returns its result, which may be a call that returns nothing.
  llvm::Value *(*translate)(Call &call);
  Stems stems = {};
};

// The parts of the table, each in the file that has its name.
std::span<const Rule> atomicRules();
std::span<const Rule> conversionRules();
std::span<const Rule> groupRules();
std::span<const Rule> imageRules();
std::span<const Rule> numericRules();

/// A call of a built-in function, and a builder that stands before it.
///
/// A module may declare the function with any type. Whatever implements a builtin checks its operands, but the builder
/// checks nothing, so a rule that emits instructions takes their operands from the accessors that name a type.
class Call : public llvm::IRBuilder<> {
public:
  using Values = llvm::SmallVector<llvm::Value *>;

  Call(llvm::CallInst &instruction, const Demangled &callee, const Rule &rule);

  llvm::Value *operator[](size_t index) const;
  llvm::Value *argument(size_t index, const llvm::Type *expected) const;
  llvm::Value *word(size_t index) { return argument(index, getInt32Ty()); }
  llvm::Value *integers(size_t index) const;
  llvm::Value *floats(size_t index) const;

  /// That of `stems`, or of the rule, which fits the first argument.
  std::string stem(const Stems &stems) const;
  std::string stem() const { return stem(rule.stems); }

  llvm::CallInst *builtin(const llvm::Twine &stem, llvm::Type *result, llvm::ArrayRef<llvm::Value *> operands);
  llvm::CallInst *convergentBuiltin(const llvm::Twine &stem, llvm::Type *result,
                                    llvm::ArrayRef<llvm::Value *> operands);

  /// A condition as the call's result: true is 1 in a scalar, and -1 in a vector.
  llvm::Value *truth(llvm::Value *condition);

  /// Throws unless the condition holds: the program declares a function with a built-in one's name and other types.
  void require(bool condition) const;

  const Demangled &callee;
  const Rule &rule;
  const llvm::StringRef ending; ///< What the `*` of the rule's name stands for.
  llvm::Type *const type;
  const Values arguments;

private:
  const llvm::CallInst &instruction;
};

/// The translation of a function that is its rule's builtin, with the same arguments.
llvm::Value *direct(Call &call);

} // namespace weft::ir
