// Runs one of the compiler's passes, or prints one of its analyses, on each function of a module of LLVM IR.

#include "jit/analysis/Structure.h"
#include "jit/backend/KeepBlends.h"
#include "jit/backend/SplitGathers.h"
#include "jit/backend/Target.h"
#include "jit/backend/TernaryLogic.h"
#include "jit/backend/WidenMasks.h"
#include "jit/kernel/CancelQuotients.h"
#include "jit/kernel/Contract.h"
#include "jit/kernel/ExpandMemoryCalls.h"
#include "jit/kernel/ExposeLines.h"
#include "jit/kernel/GridLoops.h"
#include "jit/kernel/GroupScope.h"
#include "jit/kernel/GuardDivision.h"
#include "jit/kernel/RunningExtrema.h"
#include "jit/kernel/SplitAggregates.h"
#include "jit/kernel/SplitInductions.h"
#include "jit/kernel/StoresOntoEdges.h"
#include "jit/kernel/Unroll.h"
#include "jit/regions/Regions.h"
#include "jit/vectorizer/BatchChains.h"
#include "jit/vectorizer/HoistUsualSides.h"
#include "jit/vectorizer/MergeNarrowAccesses.h"
#include "jit/vectorizer/NarrowArithmetic.h"
#include "jit/vectorizer/PackComponents.h"
#include "jit/vectorizer/PeelCoherentIterations.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>

#include <map>

using namespace llvm;
using namespace weft::jit;

namespace {

void printShape(const Shape &shape) {
  for (const Axis axis : axes) {
    outs() << (axis == X ? " x " : ", y ");
    if (!shape.varies[axis])
      outs() << "uniform";
    else if (shape.stride[axis])
      outs() << "stride " << *shape.stride[axis];
    else
      outs() << "varying";
    if (shape.assumed[axis]) outs() << " assumed";
  }
  outs() << (shape.conditional ? ", conditional\n" : "\n");
}

/// For a speculative tile of 16 x 4, as comments.
void printShapes(Function &function, Passes &passes) {
  passes.canonicalize(function);
  const Structure structure(function, passes);
  const Shapes shapes(structure.order, structure.evolution,
                      {.lanes = 16, .rows = 4, .speculative = true, .repeats = {true, true}});
  outs() << "; shapes of " << function.getName() << '\n';
  for (const BasicBlock *block : structure.order.blocks()) {
    outs() << "; " << block->getName() << " defers {";
    interleaveComma(shapes.deferrals().at(block), outs(), [&](unsigned position) {
      outs() << (position == structure.order.end() ? "return" : structure.order.blocks()[position]->getName());
    });
    outs() << "}\n";
    for (const Instruction &instruction : *block) {
      if (!instruction.hasName()) continue;
      outs() << ";   %" << instruction.getName() << ':';
      printShape(shapes[&instruction]);
    }
  }
}

void splitRegions(Function &function, Passes &passes) {
  Scratch scratch;
  if (splitIntoRegions(function, passes, scratch, true).list.size() > 1) function.deleteBody();
}

template <void (*Pass)(Function &)> void alone(Function &function, Passes &) { Pass(function); }

const std::map<std::string, void (*)(Function &, Passes &)> passesByName = {
    {"batch-chains", [](Function &function, Passes &) { batchChains(function, weft::abi::CpuLevel::Avx2); }},
    {"cancel-quotients", cancelQuotients},
    {"contract", [](Function &function, Passes &) { contractMultiplyAdd(function, true); }},
    {"expand-memory-calls", alone<expandMemoryCalls>},
    {"expose-lines", alone<exposeLines>},
    {"group-scope", [](Function &function, Passes &passes) { privatizeGroupScope(function, passes); }},
    {"guard-division", alone<guardDivision>},
    {"hoist-usual-sides", alone<hoistUsualSides>},
    {"keep-blends", alone<keepBlends>},
    {"limit-grid-loops", alone<limitGridLoops>},
    {"merge-narrow-accesses",
     [](Function &function, Passes &passes) { mergeNarrowAccesses(function, passes, weft::abi::CpuLevel::Avx2); }},
    {"narrow-arithmetic", alone<narrowArithmetic>},
    {"pack-components", [](Function &function, Passes &passes) { packComponents(function, passes); }},
    {"peel-coherent-iterations", peelCoherentIterations},
    {"regions", splitRegions},
    {"running-extrema", alone<simplifyRunningExtrema>},
    {"shapes", printShapes},
    {"split-aggregates", alone<splitAggregates>},
    {"split-gathers", alone<splitGathers>},
    {"split-inductions", splitInductions},
    {"stores-onto-edges", [](Function &function, Passes &) { moveStoresOntoEdges(function); }},
    {"ternary-logic", alone<fuseTernaryLogic>},
    {"unroll-loops-over-members", [](Function &function, Passes &passes) { unrollLoopsOverMembers(function, passes); }},
    {"unroll-short-loops", [](Function &function, Passes &passes) { unrollShortLoops(function, passes); }},
    {"widen-masks", alone<widenMasks>},
};

} // namespace

int main(int count, char **words) {
  const auto pass = count == 3 ? passesByName.find(words[1]) : passesByName.end();
  if (pass == passesByName.end()) {
    errs() << "usage: weft-opt PASS FILE.ll\npasses: ";
    interleaveComma(make_first_range(passesByName), errs());
    errs() << '\n';
    return 2;
  }
  LLVMContext context;
  SMDiagnostic diagnostic;
  const std::unique_ptr<Module> module = parseIRFile(words[2], diagnostic, context);
  if (!module) return diagnostic.print(words[0], errs()), 2;

  const std::unique_ptr<TargetMachine> machine = weft::jit::Target::named("x86-64-v4").createMachine(true);
  module->setDataLayout(machine->createDataLayout());
  Passes passes(*machine);
  for (Function *function : to_vector(make_pointer_range(*module))) {
    if (function->isDeclaration()) continue;
    pass->second(*function, passes);
    if (pass->first != "shapes" && !function->isDeclaration()) passes.run(*function, "adce");
  }
  outs() << *module;
  return verifyModule(*module, &errs()) ? 1 : 0;
}
