#pragma once

#include <llvm/Transforms/Utils/ValueMapper.h>

#include <deque>

namespace llvm {
class GlobalObject;
class GlobalVariable;
class Module;
} // namespace llvm

namespace weft::frontend {

/// Moves functions and variables of clang's module, and all that they reach, into `output`, where every pointer is in
/// address space 0. Definitions get kernel IR's names and attributes. A function that has been moved has lost its body,
/// but keeps clang's metadata.
///
///   @k.tile = addrspace(3) global ...            @variable.k.tile = addrspace(3) global ...
///   load float, ptr addrspace(3) @k.tile   =>    load float, ptr addrspacecast (@variable.k.tile)
///
/// Casts between address spaces are left as casts from `ptr` to `ptr`, for conformInstructions to remove.
class Extractor final : llvm::ValueMapTypeRemapper, llvm::ValueMaterializer {
public:
  /// What clang's module only declares, and the declaration that stands for it in the output.
  struct Import {
    const llvm::GlobalObject *original;
    llvm::GlobalObject *placeholder;
  };

  Extractor(const llvm::Module &program, llvm::Module &output);

  /// The value's counterpart in the output. A global is declared at once, and defined by definePending.
  llvm::Constant *map(llvm::Constant &value);

  /// Returns whether there was anything to do.
  bool definePending();

  std::vector<llvm::Function *> functions; ///< Those that have been defined.
  std::vector<Import> imports;

private:
  // LLVM's mapper calls these for each type and value that it meets.
  llvm::Type *remapType(llvm::Type *type) override;
  llvm::Value *materialize(llvm::Value *value) override;

  llvm::Constant *object(const llvm::Value &value, const llvm::Twine &reason);
  llvm::Constant *declare(llvm::Function &original);
  llvm::Constant *declare(llvm::GlobalVariable &original);
  void moveBody(llvm::Function &original, llvm::Function &function);

  llvm::Module &output;
  llvm::ValueToValueMapTy mapped;
  llvm::DenseMap<llvm::Type *, llvm::Type *> types;
  std::deque<std::pair<llvm::GlobalObject *, llvm::GlobalObject *>> pending;
  std::string objection;
};

/// A kernel is a stub around a function with this prefix, which is also what other kernels call.
inline constexpr llvm::StringLiteral kernelBodyPrefix = "__clang_ocl_kern_imp_";

/// What the source calls a function or a variable of clang's module.
llvm::StringRef sourceName(const llvm::GlobalValue &value);

} // namespace weft::frontend
