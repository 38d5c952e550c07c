#pragma once

#include "jit/Passes.h"
#include "jit/analysis/Shapes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/ProfDataUtils.h>

namespace weft::jit {

/// The analyses of the control flow of a function in canonical form. Valid as long as those of `passes` are.
struct Structure {
  Structure(llvm::Function &function, Passes &passes)
      : function(function), dominators(passes.get<llvm::DominatorTreeAnalysis>(function)),
        loops(passes.get<llvm::LoopAnalysis>(function)), evolution(passes.get<llvm::ScalarEvolutionAnalysis>(function)),
        order(function, dominators, loops) {}

  llvm::Function &function;
  llvm::DominatorTree &dominators;
  llvm::LoopInfo &loops;
  llvm::ScalarEvolution &evolution;
  BlockOrder order;
};

/// Whether the branch to a block says that it is hardly ever taken, as that to a math function's slow path does.
inline bool isRarelyEntered(const llvm::BasicBlock &block) {
  const llvm::BasicBlock *predecessor = block.getSinglePredecessor();
  llvm::SmallVector<uint32_t, 2> weights;
  if (!predecessor || !extractBranchWeights(*predecessor->getTerminator(), weights)) return false;
  const unsigned own = predecessor->getTerminator()->getSuccessor(0) == &block ? 0 : 1;
  return weights[own] < weights[1 - own] / 100;
}

} // namespace weft::jit
