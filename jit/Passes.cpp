#include "jit/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace weft::jit {

struct Passes::Managers {
  explicit Managers(TargetMachine &machine) : builder(&machine), library(machine.getTargetTriple()) {
    // A kernel has no C library, whatever its functions are called.
    library.disableAllFunctions();
    functions.registerPass([this] { return TargetLibraryAnalysis(library); });
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(callGraphs);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, callGraphs, modules);
  }

  PassBuilder builder;
  TargetLibraryInfoImpl library;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraphs;
  ModuleAnalysisManager modules;
};

Passes::Passes(TargetMachine &machine) : managers(std::make_unique<Managers>(machine)) {}
Passes::~Passes() = default;

FunctionAnalysisManager &Passes::analyses() { return managers->functions; }
void Passes::forget() { analyses().clear(); }

void Passes::run(Function &function, StringRef pipeline) {
  forget();
  FunctionPassManager passes;
  cantFail(managers->builder.parsePassPipeline(passes, pipeline));
  passes.run(function, analyses());
  forget();
}

void Passes::canonicalize(Function &function) {
  forget();
  removeUnreachableBlocks(function);
  run(function, "lower-switch");
  for (BasicBlock &block : function) {
    ConstantFoldTerminator(&block); // For a branch with the same block on both sides.
    if (!isa<UnreachableInst>(block.getTerminator())) continue;
    block.getTerminator()->eraseFromParent();
    ReturnInst::Create(function.getContext(), &block);
  }
  EliminateUnreachableBlocks(function);
  // LLVM 22's fix-irreducible breaks the phis where one branch within a cycle leads to two of its entries.
  ReversePostOrderTraversal<Function *> blocks(&function);
  if (containsIrreducibleCFG<const BasicBlock *>(blocks, get<LoopAnalysis>(function)))
    run(function, "break-crit-edges,fix-irreducible");
  run(function, "loop-simplify");

  SmallVector<std::pair<BasicBlock *, BasicBlock *>> backEdges;
  for (const Loop *loop : get<LoopAnalysis>(function).getLoopsInPreorder())
    if (!loop->getLoopLatch()->getSingleSuccessor()) backEdges.emplace_back(loop->getLoopLatch(), loop->getHeader());
  for (const auto &[latch, header] : backEdges) SplitEdge(latch, header);
  run(function, "lcssa");
}

} // namespace weft::jit
