#include "jit/kernel/FastestDimension.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Structure.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cmath>

using namespace llvm;

namespace weft::jit {
namespace {

using builtins::State;

void swapWithFirst(Function &kernel, unsigned dimension) {
  for (Instruction &instruction : instructions(kernel)) {
    const auto read = builtins::asStateRead(&instruction);
    if (read && read->state < State::LinearId && (read->dimension == 0 || read->dimension == dimension))
      instruction.setOperand(0, ConstantInt::get(instruction.getOperand(0)->getType(), dimension - read->dimension));
  }
}

/// Roughly what the accesses cost with vectors along dimension 0.
double priceAccesses(const Structure &kernel) {
  constexpr double gather = 8, trips = 16;
  constexpr int64_t recordBytes = 64;
  const Shapes shapes(kernel.order, kernel.evolution, {.lanes = 16, .speculative = true, .repeats = {true, true}});
  double price = 0;
  for (const Instruction &access : instructions(kernel.function)) {
    const Value *address = getLoadStorePointerOperand(&access);
    if (!address || !shapes[address].varies[X]) continue;
    const bool isClose = std::abs(shapes[address].stride[X].value_or(INT32_MAX)) <= recordBytes;
    price += (isClose ? 1 : gather) * std::pow(trips, kernel.loops.getLoopDepth(access.getParent()));
  }
  return price;
}

} // namespace

unsigned swapFastestDimension(Function &kernel, Passes &passes) {
  constexpr double requiredGain = 0.6;
  SmallVector<unsigned, 2> candidates;
  for (const unsigned dimension : {1, 2}) {
    const auto readsId = [&](const Instruction &instruction) {
      return builtins::asStateRead(&instruction) == builtins::StateRead{State::GlobalId, dimension};
    };
    if (any_of(instructions(kernel), readsId)) candidates.push_back(dimension);
  }
  if (candidates.empty()) return 0;

  ValueToValueMapTy copies;
  Function *trial = CloneFunction(&kernel, copies);
  passes.canonicalize(*trial);
  unsigned best = 0;
  {
    const Structure structure(*trial, passes);
    double least = requiredGain * priceAccesses(structure);
    for (const unsigned dimension : candidates) {
      swapWithFirst(*trial, dimension);
      if (const double price = priceAccesses(structure); price < least)
        std::tie(best, least) = std::pair(dimension, price);
      swapWithFirst(*trial, dimension);
    }
  }
  passes.forget();
  trial->eraseFromParent();
  if (best != 0) swapWithFirst(kernel, best);
  return best;
}

} // namespace weft::jit
