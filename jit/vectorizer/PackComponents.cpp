#include "jit/vectorizer/PackComponents.h"

#include "jit/analysis/Neighbours.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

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
  passes.run(*packed, "slp-vectorizer,early-cse,instcombine<no-verify-fixpoint>,adce");
  if (!computesWithVectors(*packed)) {
    packed->eraseFromParent();
    return nullptr;
  }
  passes.canonicalize(*packed);
  return packed;
}

} // namespace weft::jit
