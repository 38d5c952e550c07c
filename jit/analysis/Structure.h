#pragma once

#include "jit/Passes.h"
#include "jit/analysis/Shapes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>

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

} // namespace weft::jit
