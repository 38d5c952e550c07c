#include "jit/vectorizer/PackComponents.h"

#include "jit/Structured.h"
#include "jit/analysis/Neighbours.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <ranges>

using namespace llvm;

namespace weft::jit {
namespace {

/// In instructions. LLVM's search for components takes more than linear time.
constexpr unsigned maxRegionSize = 4000;

/// Vectors that overlap in memory have come to share their components' loads, and would be put together by shuffles.
/// So each use gets a load of its own, except that uses in a row are the components of one operation, and share one.
void repeatLoads(Function &region) {
  DenseMap<const Value *, Use *> lastUses;
  for (Instruction *user : to_vector(make_pointer_range(instructions(region))))
    for (Use &use : user->operands()) {
      auto *load = dyn_cast<LoadInst>(use);
      if (!load || !isPlainAccess(*load) || isa<PHINode>(user)) continue;
      const Use *last = std::exchange(lastUses[load], &use);
      if (!last) continue;
      const bool isInRow = last->getUser() == user || last->getUser() == user->getPrevNode();
      use = isInRow ? last->get() : IRBuilder<>(load).Insert(load->clone());
    }
}

/// Whether two of the values go into one instruction, as the components of a vector do when they are summed.
bool areFolded(ArrayRef<Instruction *> values) {
  DenseMap<const User *, const Value *> sources;
  return any_of(values, [&](const Instruction *value) {
    return any_of(value->users(),
                  [&](const User *user) { return sources.try_emplace(user, value).first->second != value; });
  });
}

/// LLVM packs backwards from the results, so from a sum of a vector's halves it would get only to vectors of that
/// length. Here the whole vector passes through a variable, whose stores are results in their own right.
void storeFoldedVectors(BasicBlock &block) {
  const auto all = to_vector(make_pointer_range(block));
  const auto areAlike = [](const Instruction *one, const Instruction *other) {
    return one->isSameOperationAs(other) && (isa<PHINode>(one) || !is_contained(other->operand_values(), one));
  };
  for (const auto chunk : std::views::chunk_by(all, areAlike)) {
    const ArrayRef<Instruction *> run(chunk.begin(), chunk.end());
    Type *type = run[0]->getType();
    if (!isa<BinaryOperator, IntrinsicInst, PHINode>(run[0]) || run.size() < 4 || type->isPointerTy() ||
        type->getScalarSizeInBits() < 8 || !areFolded(run))
      continue;
    IRBuilder<> builder(&block, *run.back()->getInsertionPointAfterDef());
    AllocaInst *variable = createVariable(builder, ArrayType::get(type, run.size()));
    for (const auto [index, component] : enumerate(run)) {
      Value *place = builder.CreateConstGEP1_64(type, variable, index);
      const Instruction *store = builder.CreateStore(component, place);
      component->replaceUsesWithIf(builder.CreateLoad(type, place), [&](const Use &use) {
        return use.getUser() != store && !isa<PHINode>(use.getUser()) && !is_contained(run, use.getUser());
      });
    }
  }
}

} // namespace

bool computesWithVectors(const Function &kernel) {
  return any_of(instructions(kernel), [](const Instruction &each) {
    return isa<BinaryOperator, IntrinsicInst>(each) && each.getType()->isVectorTy() &&
           each.getType()->getPrimitiveSizeInBits() >= 128;
  });
}

Function *packComponents(Function &region, Passes &passes) {
  if (region.getInstructionCount() > maxRegionSize) return nullptr;
  ValueToValueMapTy copies;
  Function *packed = CloneFunction(&region, copies);
  repeatLoads(*packed);
  for (BasicBlock &block : *packed) storeFoldedVectors(block);
  passes.run(*packed, "slp-vectorizer,sroa,early-cse,instcombine<no-verify-fixpoint>,adce");
  if (!computesWithVectors(*packed)) {
    packed->eraseFromParent();
    return nullptr;
  }
  passes.canonicalize(*packed);
  return packed;
}

} // namespace weft::jit
