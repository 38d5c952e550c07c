#pragma once

#include <llvm/IR/PassManager.h>

#include <memory>

namespace llvm {
class TargetMachine;
}

namespace weft::jit {

/// LLVM's passes and analyses, for one compilation.
class Passes {
public:
  explicit Passes(llvm::TargetMachine &machine);
  ~Passes();

  /// `pipeline` lists function passes in the syntax of `opt -passes`.
  void run(llvm::Function &function, llvm::StringRef pipeline);

  /// Brings control flow into the form that the analyses of shapes need: reducible, with only branches and returns.
  /// Each loop has a preheader, a latch that does nothing but branch back, and phis for the values that leave it.
  void canonicalize(llvm::Function &function);

  /// Valid until the function changes. `run` and `canonicalize` start afresh; other changes need `forget`.
  template <class Analysis> typename Analysis::Result &get(llvm::Function &function) {
    return analyses().getResult<Analysis>(function);
  }
  void forget();

private:
  llvm::FunctionAnalysisManager &analyses();

  struct Managers;
  std::unique_ptr<Managers> managers;
};

} // namespace weft::jit
