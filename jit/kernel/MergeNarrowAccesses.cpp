#include "jit/kernel/MergeNarrowAccesses.h"

#include "jit/analysis/Neighbours.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr uint64_t mergedBytes = 4;

void merge(const Neighbours &run) {
  const auto [anchor, anchorIndex] = run.anchor();
  const uint64_t size = accessSize(*anchor);
  IRBuilder<> builder(anchor);
  Type *element = builder.getIntNTy(8 * size);
  Type *whole = builder.getIntNTy(8 * size * run.members.size());
  Value *address = builder.CreateConstGEP1_64(element, getLoadStorePointerOperand(anchor), -anchorIndex);

  Instruction *merged = nullptr;
  if (isa<LoadInst>(anchor)) {
    merged = builder.CreateAlignedLoad(whole, address, Align(1));
    for (const auto &[load, index] : run.members) {
      Value *bits = builder.CreateTrunc(builder.CreateLShr(merged, 8 * size * index), element);
      load->replaceAllUsesWith(builder.CreateBitCast(bits, load->getType()));
    }
  } else {
    Value *value = Constant::getNullValue(whole);
    for (const auto &[store, index] : run.members) {
      Value *bits = builder.CreateBitCast(builder.CreateFreeze(store->getOperand(0)), element);
      value = builder.CreateOr(builder.CreateShl(builder.CreateZExt(bits, whole), 8 * size * index), value);
    }
    merged = builder.CreateAlignedStore(value, address, Align(1));
  }
  merged->copyMetadata(*anchor, {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
  for (const auto &member : run.members) member.access->eraseFromParent();
}

} // namespace

void mergeNarrowAccesses(Function &kernel, Passes &passes) {
  const auto isNarrow = [](const Instruction &access) { return accessSize(access) < mergedBytes; };
  std::vector<Neighbours> sets;
  for (BasicBlock &block : kernel)
    append_range(sets, findNeighbours(block, passes.get<ScalarEvolutionAnalysis>(kernel), passes.get<AAManager>(kernel),
                                      isNarrow));
  passes.forget();

  for (const Neighbours &set : sets) {
    const uint64_t most = mergedBytes / accessSize(*set.members[0].access);
    for (size_t first = 0, count = 0; first < set.members.size(); first += count) {
      count = bit_floor(std::min<size_t>(set.runLength(first), most));
      if (count > 1) merge(set.slice(first, count));
    }
  }
}

} // namespace weft::jit
