#pragma once

#include "ir/Mangling.h"

#include <llvm/IR/IRBuilder.h>

#include <span>

namespace weft::frontend {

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
  /// Emits the replacement, and returns its result if there is one.
  llvm::Value *(*translate)(Call &call);
  Stems stems = {};
};

// The parts of the table, each in the file that has its name.
std::span<const Rule> atomicRules();
std::span<const Rule> conversionRules();
std::span<const Rule> groupRules();
std::span<const Rule> imageRules();
std::span<const Rule> numericRules();

/// SPIR-V's values.
enum Scope : uint32_t { CrossDevice, Device, Workgroup, Subgroup, Invocation };
enum StorageClass : uint32_t { WorkgroupStorage = 4, CrossWorkgroupStorage = 5, FunctionStorage = 7 };

/// A call of a built-in function, and a builder that stands before it.
class Call : public llvm::IRBuilder<> {
public:
  using Values = llvm::SmallVector<llvm::Value *>;

  Call(llvm::CallInst &instruction, const ir::Demangled &callee, const Rule &rule);

  llvm::Value *operator[](size_t index) const;

  /// That of `stems`, or of the rule, which fits the first argument.
  std::string stem(const Stems &stems) const;
  std::string stem() const { return stem(rule.stems); }

  llvm::CallInst *builtin(const llvm::Twine &stem, llvm::Type *result, llvm::ArrayRef<llvm::Value *> operands);
  llvm::CallInst *convergentBuiltin(const llvm::Twine &stem, llvm::Type *result,
                                    llvm::ArrayRef<llvm::Value *> operands);

  /// A condition as the call's result: true is 1 in a scalar, and -1 in a vector.
  llvm::Value *truth(llvm::Value *condition);

  /// For a function that the program declares with a built-in one's name, and never defines.
  [[noreturn]] void refuse() const;

  const ir::Demangled &callee;
  const Rule &rule;
  const llvm::StringRef ending; ///< What the `*` of the rule's name stands for.
  llvm::Type *const type;
  const Values arguments;

private:
  const llvm::CallInst &instruction;
};

/// The translation of a function that is its rule's builtin, with the same arguments.
llvm::Value *direct(Call &call);

/// 1 for a scalar.
unsigned componentCount(const llvm::Type *type);

[[noreturn]] void refuseUndefined(llvm::StringRef function);

} // namespace weft::frontend
