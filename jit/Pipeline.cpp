#include "jit/Pipeline.h"

#include "builtins/Library.h"
#include "builtins/group/GroupCalls.h"
#include "ir/KernelIr.h"
#include "ir/Rewrites.h"
#include "jit/backend/KeepBlends.h"
#include "jit/backend/LocalAtomics.h"
#include "jit/backend/SplitGathers.h"
#include "jit/backend/TernaryLogic.h"
#include "jit/backend/WidenMasks.h"
#include "jit/check/CheckedAccess.h"
#include "jit/check/WatchAccesses.h"
#include "jit/check/WatchBarriers.h"
#include "jit/kernel/CancelQuotients.h"
#include "jit/kernel/Contract.h"
#include "jit/kernel/CopyArguments.h"
#include "jit/kernel/ExpandMemoryCalls.h"
#include "jit/kernel/ExposeLines.h"
#include "jit/kernel/FastestDimension.h"
#include "jit/kernel/GroupScope.h"
#include "jit/kernel/GuardDivision.h"
#include "jit/kernel/Inline.h"
#include "jit/kernel/Objects.h"
#include "jit/kernel/RunningExtrema.h"
#include "jit/kernel/Specialize.h"
#include "jit/kernel/SplitAggregates.h"
#include "jit/kernel/SplitInductions.h"
#include "jit/kernel/SplitShortArrays.h"
#include "jit/kernel/SplitSums.h"
#include "jit/kernel/StoresOntoEdges.h"
#include "jit/kernel/Streaming.h"
#include "jit/kernel/Traits.h"
#include "jit/kernel/UnpackStructs.h"
#include "jit/kernel/Unroll.h"
#include "jit/kernel/VariableLengthArrays.h"
#include "jit/kernel/VolatileConstants.h"
#include "jit/regions/GroupFunction.h"
#include "jit/vectorizer/BatchChains.h"
#include "jit/vectorizer/HoistUsualSides.h"
#include "jit/vectorizer/MergeNarrowAccesses.h"
#include "jit/vectorizer/NarrowArithmetic.h"
#include "jit/vectorizer/PackComponents.h"
#include "jit/vectorizer/PeelCoherentIterations.h"
#include "jit/vectorizer/Remarks.h"
#include "support/Settings.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Target/TargetMachine.h>

#include <chrono>
#include <deque>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr StringLiteral combine = "instcombine<no-verify-fixpoint>";

/// In instructions. Beyond this, the passes that follow vectorization cost more than they can win.
constexpr unsigned maxPolishedSize = 20000;

/// One kernel on its way from kernel IR to machine code. Each stage is a member function.
struct Compilation {
  Module &module;
  abi::KernelInfo info; ///< From "flatten" on, with the members of structs as further parameters.
  const Variant &variant;
  const Target &target;
  std::unique_ptr<TargetMachine> machine = target.createMachine(variant.hot);
  Passes passes{*machine};
  unsigned subGroupSize = info.requiredSubGroupSize ? info.requiredSubGroupSize : target.defaultSubGroupSize();

  Function *kernel = nullptr; ///< From "vectorize" on, the group function.
  bool hasVectorTypes = false;
  SplitKernel split;
  std::map<const Function *, Function *> packedCopies; ///< By region.
  Compiled result;

  bool isReference() const { return variant.width == 1; }
  void run(Function &function, const Twine &pipeline) { passes.run(function, pipeline.str()); }

  void scalarize() {
    splitAggregates(*kernel);
    run(*kernel, "scalarizer<load-store>");
    splitAggregates(*kernel);
    run(*kernel, "scalarizer<load-store>");
  }

  void reduceToScalars() {
    run(*kernel, "sroa");
    expandMemoryCalls(*kernel);
    scalarize();
    run(*kernel, "sroa,early-cse," + combine + ",simplifycfg,adce");
  }

  void lowerBuiltins() {
    module.setTargetTriple(machine->getTargetTriple());
    for (Function &function : module) guardDivision(function);
    builtins::lowerLibraryCalls(module, target.level);
    kernel = module.getFunction(info.name);
    if (variant.checked) exemptLibrary(module, *kernel);
  }

  void lowerGroupCalls() {
    run(*kernel, "lower-expect,sroa,early-cse");
    builtins::lowerGroupCalls(*kernel, target.level, subGroupSize);
  }

  /// The checks go in before LLVM can optimize a fault away.
  void lowerGroupCallsWithChecks() {
    result.checks.subGroupSize = subGroupSize;
    promoteForChecks(*kernel, passes);
    watchBarriers(*kernel, result.checks);
    builtins::lowerGroupCalls(*kernel, target.level, subGroupSize);
    watchAccesses(*kernel, info, result.checks);
  }

  /// What comes out of this stage is the same for every variant but the checked one.
  void flatten() {
    inlineCalls(*kernel);
    kernel->setAttributes(kernel->getAttributes().removeFnAttributes(module.getContext()));
    target.setAttributes(*kernel);
    variant.checked ? lowerGroupCallsWithChecks() : lowerGroupCalls();
    revealVolatileConstants(*kernel);
    lowerVariableLengthArrays(*kernel);
    copyWrittenArguments(*kernel);
    contractMultiplyAdd(*kernel, abi::hasFusedMultiplyAdd(target.level));
    hasVectorTypes = computesWithVectors(*kernel);
    reduceToScalars();
    if (unrollLoopsOverMembers(*kernel, passes)) reduceToScalars();
    if (!isReference() && privatizeGroupScope(*kernel, passes)) reduceToScalars();
    simplifyRunningExtrema(*kernel);
    std::vector<Member> members;
    kernel = &unpackStructs(*kernel, info, members);
    if (!members.empty()) run(*kernel, "adce");
    KernelTraits &traits = result.traits = findTraits(*kernel, info, std::move(members));
    if (!traits.seesGroups && !traits.mayWait && traits.gridBounds.empty() && !info.requiredLocalSize && !isReference())
      traits.fastestDimension = swapFastestDimension(*kernel, passes);
  }

  /// A sub-group is a run of linear ids, and so are full vectors in a narrow group.
  void specializeKernel() {
    const std::optional<uint64_t> width = knownValueOf({builtins::State::LocalSize, 0}, variant);
    const bool isNarrow = width && *width < 8 && (*variant.localSize)[1] * (*variant.localSize)[2] > 1;
    split.linear =
        any_of(instructions(*kernel), builtins::isSubGroupMeeting) ? !width || *width % subGroupSize != 0 : isNarrow;
    specialize(*kernel, variant, split.linear);
    markDisjointAccesses(*kernel, info, variant.disjointBuffers);
  }

  void keepArraysInRegisters() {
    const bool moved = moveStoresOntoEdges(*kernel);
    if (moved) run(*kernel, "adce,sroa");
    if (splitShortArrays(*kernel, passes) || moved) run(*kernel, "sroa,early-cse," + combine + ",simplifycfg,adce");
  }

  void simplify() {
    run(*kernel, "early-cse," + combine + ",simplifycfg,loop-mssa(licm<no-allowspeculation>,loop-rotate,licm)");
    if (variant.hot) {
      run(*kernel, "sccp,simplifycfg,loop(indvars,loop-deletion)");
      while (unrollShortLoops(*kernel, passes)) run(*kernel, "simplifycfg,early-cse," + combine);
      run(*kernel,
          "sroa,early-cse<memssa>,correlated-propagation," + combine + ",simplifycfg,loop-mssa(licm),dse,adce");
      if (!isReference()) keepArraysInRegisters();
    }
    scalarize();
    run(*kernel, "instsimplify,adce");
    if (isReference()) return;
    exposeLines(*kernel);
    if (variant.hot) cancelQuotients(*kernel, passes);
    run(*kernel, "instsimplify,adce,early-cse");
    splitInductions(*kernel, passes);
    if (variant.hot) splitSums(*kernel, passes, target.level);
  }

  void cutIntoRegions() {
    const bool allKnown = markDisjointAccesses(*kernel, info, variant.disjointBuffers);
    split.scratch = moveVariablesToScratch(*kernel, info);
    if (const auto &size = variant.globalSize; size && variant.disjointBuffers && allKnown && !isReference()) {
      split.streams = markStreamingStores(*kernel, abi::volume(*size), target.streamingBytes);
      split.tallies = mergeAtomics(*kernel, info, passes, split.scratch);
    }
    // Checks compile in half the time if barriers that all reach need no record of who is where.
    split.regions = splitIntoRegions(*kernel, passes, split.scratch, !isReference() || variant.checked);
    for (const Region &region : split.regions.list) prepareForVectors(*region.function);
    if (split.regions.list.size() > 1) kernel->deleteBody();
  }

  void prepareForVectors(Function &region) {
    const bool isThorough = variant.hot && !isReference();
    run(region, "early-cse,simplifycfg,adce");
    if (!isReference()) hoistUsualSides(region);
    if (isThorough) {
      const bool walksRows = unrollRowLoops(region, passes, abi::vectorBits(target.level) / 32);
      if (walksRows) run(region, "simplifycfg,early-cse");
      peelCoherentIterations(region, passes);
      if ((hasVectorTypes || walksRows) && variant.width == 0) packedCopies[&region] = packComponents(region, passes);
      batchChains(region, target.level);
    }
    if (!isReference()) mergeNarrowAccesses(region, passes, target.level);
    if (isThorough) {
      narrowArithmetic(region);
      run(region, "adce");
    }
    passes.canonicalize(region);
  }

  PlanContext planContext() const {
    PlanContext context{target.level, variant.width, variant.hot, variant.isRival, subGroupSize};
    context.slotsByGroup = split.regions.list.size() > 1;
    context.bytesPerSlot = context.slotsByGroup ? 0 : split.scratch.bytesPerSlot;
    if (!variant.localSize) return context;
    abi::Size3 size{};
    std::array<bool, 3> exact{};
    for (unsigned dimension = 0; dimension < 3; ++dimension) {
      const ConstantRange range = rangeOf({builtins::State::LocalSize, dimension}, variant);
      size[dimension] = range.getUnsignedMax().getZExtValue();
      exact[dimension] = range.isSingleElement();
    }
    // Slots are numbered by the group's own width, so a tile's rows are a fixed distance apart only if that is known.
    const bool hasRows = !split.linear && (exact[0] || !context.slotsByGroup);
    context.extent = {split.linear ? abi::volume(size) : size[0], hasRows ? size[1] : 1};
    context.extentIsExact = exact[0] && exact[1] && exact[2];
    return context;
  }

  void vectorize() {
    std::deque<Structure> structures;
    const auto structureOf = [&](Function *function) {
      return function ? &structures.emplace_back(*function, passes) : nullptr;
    };
    SmallVector<Candidate> candidates;
    for (const Region &region : split.regions.list)
      candidates.push_back({structureOf(region.function), structureOf(packedCopies[region.function]),
                            &passes.get<AAManager>(*region.function)});
    const std::vector<Plan> plans = planRegions(candidates, planContext());
    result.hasRival = any_of(plans, std::mem_fn(&Plan::hasRival));
    for (const auto [index, plan] : enumerate(plans)) append_range(result.remarks, describePlan(plan, index));
    if (const unsigned dimension = result.traits.fastestDimension)
      result.remarks.push_back(
          {.text = formatv("vectors lie along dimension {0}, which is contiguous in memory", dimension)});
    const GroupFunction group = buildGroupFunction(*kernel, info, variant, split, plans, passes);
    passes.forget();
    for (const Region &region : split.regions.list) region.function->deleteBody();
    kernel = group.function;
    result.scratch = group.scratch;
    ir::eraseUnused(module, *kernel);
  }

  void optimize() {
    builtins::lowerLaneFunctions(module, target.level);
    for (Function &function : module) {
      if (function.isDeclaration()) continue;
      lowerLocalAtomics(function);
      run(function, "adce,simplifycfg,early-cse");
      if (variant.hot && function.getInstructionCount() < maxPolishedSize)
        run(function, combine + ",simplifycfg,loop-mssa(licm),early-cse<memssa>," + combine + ",adce");
      if (target.level == abi::CpuLevel::Avx512) {
        fuseTernaryLogic(function);
      } else {
        if (variant.hot && target.hasSlowGathers()) splitGathers(function);
        keepBlends(function);
        widenMasks(function);
        run(function, "adce");
      }
    }
  }
};

struct Stage {
  std::string_view name;
  void (Compilation::*run)();
};

constexpr std::array<Stage, 7> stages = {{
    {"builtins", &Compilation::lowerBuiltins},
    {"flatten", &Compilation::flatten},
    {"specialize", &Compilation::specializeKernel},
    {"simplify", &Compilation::simplify},
    {"regions", &Compilation::cutIntoRegions},
    {"vectorize", &Compilation::vectorize},
    {"optimize", &Compilation::optimize},
}};

/// Logs how long the work took.
void timed(const Compilation &compilation, std::string_view stage, function_ref<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  if (settings().log) log(formatv("{0}: {1} took {2:f1} ms", compilation.info.name, stage, taken.count()));
}

} // namespace

std::vector<std::string_view> pipelineStages() {
  std::vector<std::string_view> names = {"read"};
  for (const Stage &stage : stages) names.push_back(stage.name);
  names.emplace_back("asm");
  return names;
}

Compiled runPipeline(Module &module, const abi::KernelInfo &info, const Variant &variant, const Target &target,
                     std::string_view lastStage) {
  Compilation compilation{module, info, variant, target};
  Compiled &result = compilation.result;
  std::string_view done = "read";
  for (const Stage &stage : stages) {
    if (done == lastStage) break;
    timed(compilation, stage.name, [&] { (compilation.*stage.run)(); });
    done = stage.name;
    if (done != lastStage && (settings().verify || &stage == &stages.back()))
      ir::verify(module, "the stage '" + std::string(done) + "'");
  }

  if (done == lastStage) {
    raw_string_ostream(result.output) << module;
  } else {
    if (lastStage.empty()) compilation.kernel->setName(entrySymbol);
    timed(compilation, "asm", [&] { result.output = generateCode(module, *compilation.machine, !lastStage.empty()); });
  }
  return std::move(result);
}

} // namespace weft::jit
