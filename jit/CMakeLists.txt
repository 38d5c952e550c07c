weft_add_layer(jit
  SOURCES
    CacheEntry.cpp CompilerThread.cpp DiskCache.cpp Passes.cpp Pipeline.cpp Program.cpp ProgramModule.cpp Structured.cpp
    analysis/Addresses.cpp analysis/BlockOrder.cpp analysis/Deferrals.cpp analysis/Lifetime.cpp analysis/Neighbours.cpp
    analysis/Polling.cpp analysis/RarePaths.cpp analysis/Shapes.cpp analysis/Strides.cpp
    backend/Debuggers.cpp backend/KeepBlends.cpp backend/Loader.cpp backend/LocalAtomics.cpp backend/Permute.cpp
    backend/SplitGathers.cpp backend/Target.cpp backend/TernaryLogic.cpp backend/WidenMasks.cpp
    check/CheckedAccess.cpp check/Hooks.cpp check/Origins.cpp check/Sites.cpp check/WatchAccesses.cpp
    check/WatchBarriers.cpp
    kernel/CancelQuotients.cpp kernel/Contract.cpp kernel/CopyArguments.cpp kernel/ExpandMemoryCalls.cpp
    kernel/ExposeLines.cpp kernel/FastestDimension.cpp kernel/GridLoops.cpp kernel/GroupScope.cpp
    kernel/GuardDivision.cpp kernel/Inline.cpp kernel/Objects.cpp kernel/PrivateArray.cpp
    kernel/ResolveFunctionPointers.cpp kernel/RunningExtrema.cpp kernel/Specialize.cpp kernel/SplitAggregates.cpp
    kernel/SplitInductions.cpp kernel/SplitShortArrays.cpp kernel/SplitSums.cpp kernel/StoresOntoEdges.cpp
    kernel/Streaming.cpp kernel/Traits.cpp kernel/UnpackStructs.cpp kernel/Unroll.cpp kernel/VariableLengthArrays.cpp
    kernel/VolatileConstants.cpp
    regions/BusyItems.cpp regions/Carrier.cpp regions/Collectives.cpp regions/GroupFunction.cpp regions/GroupState.cpp
    regions/MergeAtomics.cpp regions/Regions.cpp regions/Scratch.cpp regions/TileLoops.cpp
    vectorizer/AccessPlan.cpp vectorizer/Accesses.cpp vectorizer/BatchChains.cpp vectorizer/Cost.cpp
    vectorizer/HoistUsualSides.cpp vectorizer/IndexPattern.cpp vectorizer/Indexing.cpp vectorizer/LaneByLane.cpp
    vectorizer/Linearizer.cpp vectorizer/Mask.cpp vectorizer/MergeNarrowAccesses.cpp vectorizer/NarrowArithmetic.cpp
    vectorizer/PackComponents.cpp vectorizer/PeelCoherentIterations.cpp vectorizer/Plan.cpp vectorizer/Records.cpp vectorizer/Remarks.cpp
    vectorizer/Shortcuts.cpp vectorizer/Shuffles.cpp vectorizer/Spills.cpp vectorizer/SubGroupMeetings.cpp 
    vectorizer/TileCode.cpp vectorizer/TileValues.cpp vectorizer/Widen.cpp
  USES weft-frontend weft-group weft-reader Threads::Threads)
weft_precompile(weft-jit ${WEFT_IR_HEADERS} <llvm/Analysis/LoopInfo.h> <llvm/Analysis/ScalarEvolution.h>
  <llvm/IR/Dominators.h> <llvm/IR/PatternMatch.h>)
