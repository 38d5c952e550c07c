#include "jit/backend/WidenMasks.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool isMask(const Value &value) { return value.getType()->isVectorTy() && value.getType()->isIntOrIntVectorTy(1); }

class Widener {
public:
  explicit Widener(Function &function) : builder(function.getContext()) {
    for (const Instruction &instruction : instructions(function))
      if (isa<CmpInst>(instruction) && isMask(instruction))
        narrowVotes[instruction.getType()] +=
            instruction.getOperand(0)->getType()->getScalarSizeInBits() <= 16 ? 1 : -1;
  }

  void rewriteUses(Instruction &mask) {
    for (Use &use : make_early_inc_range(mask.uses())) {
      auto *user = cast<Instruction>(use.getUser());
      if (isa<PHINode>(user) || (user->getParent() == mask.getParent() && !isa<PHINode>(mask))) continue;
      Value *source = wide(&mask);
      builder.SetInsertPoint(user);
      use = builder.CreateIsNeg(source);
    }
  }

private:
  unsigned bitsFor(Type *mask) const {
    return narrowVotes.lookup(mask) > 0 ? std::clamp(256 / cast<FixedVectorType>(mask)->getNumElements(), 8U, 32U) : 32;
  }

  Value *wide(Value *mask) {
    if (Value *known = widened.lookup(mask)) return known;
    Type *type = mask->getType()->getWithNewBitWidth(bitsFor(mask->getType()));
    if (auto *phi = dyn_cast<PHINode>(mask)) {
      PHINode *result = PHINode::Create(type, phi->getNumIncomingValues(), phi->getName(), phi->getIterator());
      widened[mask] = result;
      for (const Use &incoming : phi->incoming_values())
        result->addIncoming(wide(incoming), phi->getIncomingBlock(incoming));
      return result;
    }
    if (auto *instruction = dyn_cast<Instruction>(mask)) builder.SetInsertPoint(instruction->getNextNode());
    return widened[mask] = builder.CreateSExt(mask, type);
  }

  IRBuilder<> builder;
  DenseMap<Value *, Value *> widened;
  DenseMap<Type *, int> narrowVotes; ///< Comparisons of small integers, less the others.
};

} // namespace

void widenMasks(Function &function) {
  Widener widener(function);
  for (Instruction *mask : to_vector(make_pointer_range(make_filter_range(instructions(function), isMask))))
    widener.rewriteUses(*mask);
}

} // namespace weft::jit
