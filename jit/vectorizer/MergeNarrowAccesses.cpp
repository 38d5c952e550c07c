#include "jit/vectorizer/MergeNarrowAccesses.h"

#include "jit/vectorizer/TileCode.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr uint64_t mergedBytes = 4;

bool isNarrow(const Instruction &access) { return isPlainAccess(access) && accessSize(access) < mergedBytes; }

/// Merging is better for records that are widened to 32 bits anyway, and for short ones that have to be gathered.
bool suitsNarrowRecords(const TileCode &code) {
  return none_of(instructions(code.region.function), [&](const Instruction &each) {
    if (!code.records.contains(&each)) return false;
    if (isa<SExtInst, ZExtInst>(each)) return each.getType()->getIntegerBitWidth() >= 8 * mergedBytes;
    const auto found = code.accesses.find(&each);
    return found != code.accesses.end() && isNarrow(each) && found->second.kind == Access::Kind::Blocks &&
           found->second.set.members.size() * accessSize(each) < 16;
  });
}

std::vector<Neighbours> chooseRuns(ArrayRef<Neighbours> sets, const TileCode &code) {
  const bool keepsRecords = suitsNarrowRecords(code);
  const auto isKept = [&](const Neighbours::Member &member) {
    return keepsRecords && code.records.contains(member.access);
  };
  std::vector<Neighbours> runs;
  for (const Neighbours &set : sets) {
    const Instruction &access = *set.members[0].access;
    // The lanes have to stay a whole number of elements apart.
    const int64_t stride = code.shapes[getLoadStorePointerOperand(&access)].stride[X].value_or(mergedBytes);
    const uint64_t most = stride ? std::max<uint64_t>(MinAlign(stride, mergedBytes) / accessSize(access), 1) : 1;
    for (size_t first = 0, count = 0; first < set.members.size(); first += count) {
      count = bit_floor(std::min<size_t>(set.runLength(first), most));
      if (Neighbours run = set.slice(first, count); count > 1 && none_of(run.members, isKept))
        runs.push_back(std::move(run));
    }
  }
  return runs;
}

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

void mergeNarrowAccesses(Function &region, Passes &passes, abi::CpuLevel cpu) {
  if (none_of(instructions(region), isNarrow)) return;
  passes.canonicalize(region);
  const Structure structure(region, passes);
  AAResults &aliases = passes.get<AAManager>(region);
  std::vector<Neighbours> sets;
  for (BasicBlock &block : region) append_range(sets, findNeighbours(block, structure.evolution, aliases, isNarrow));
  std::erase_if(sets, [](const Neighbours &set) { return set.members.size() == 1; });
  const std::vector<Neighbours> runs =
      sets.empty() ? sets : chooseRuns(sets, TileCode(structure, {.lanes = 16, .speculative = true}, cpu, {&aliases}));
  passes.forget();
  for_each(runs, merge);
}

} // namespace weft::jit
