#include "jit/backend/WidenMasks.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace weft::jit {
namespace {

bool isMask(const Value &value) { return value.getType()->isVectorTy() && value.getType()->isIntOrIntVectorTy(1); }

/// Whether this mask is made from other masks, or from a bool, in a way that serves for wide ones too.
bool isDerived(const Instruction &mask) {
  return isMask(mask) &&
         (isa<PHINode, SelectInst, ShuffleVectorInst, InsertElementInst, FreezeInst>(mask) || mask.isBitwiseLogicOp());
}

class Widener {
public:
  explicit Widener(Function &function) : builder(function.getContext()) {
    for (const Instruction &instruction : instructions(function))
      if (isa<CmpInst>(instruction) && isMask(instruction))
        vote(instruction.getType(), instruction.getOperand(0)->getType());
  }

  void rewriteUses(Instruction &mask) {
    for (Use &use : make_early_inc_range(mask.uses())) {
      auto *user = cast<Instruction>(use.getUser());
      if (isDerived(*user) || (user->getParent() == mask.getParent() && !isDerived(mask))) continue;
      Value *source = wide(&mask);
      builder.SetInsertPoint(user);
      use = builder.CreateIsNeg(source);
    }
  }

private:
  void vote(Type *mask, Type *compared) {
    narrowVotes[mask] += compared->getScalarSizeInBits() <= 16 ? 1 : -1;
    doubleVotes[mask] += compared->getScalarType()->isDoubleTy() ? 1 : -1;
  }

  unsigned bitsFor(Type *mask) const {
    if (doubleVotes.lookup(mask) > 0) return 64;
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
    auto *instruction = dyn_cast<Instruction>(mask);
    if (instruction && isDerived(*instruction)) {
      for (Value *operand : instruction->operand_values())
        if (isMask(*operand)) wide(operand);
      if (Value *known = widened.lookup(mask)) return known; // By way of a phi.
      Value *result = derive(*instruction, type);
      return widened[mask] = result;
    }
    if (instruction) builder.SetInsertPoint(instruction->getNextNode());
    return widened[mask] = builder.CreateSExt(mask, type);
  }

  Value *derive(Instruction &mask, Type *type) {
    SmallVector<Value *, 3> operands(mask.operand_values());
    for (Value *&operand : operands)
      if (isMask(*operand)) operand = wide(operand);
    builder.SetInsertPoint(mask.getNextNode());
    for (Value *&operand : operands)
      if (operand->getType()->isVectorTy())
        operand = builder.CreateSExtOrTrunc(operand, operand->getType()->getWithNewType(type->getScalarType()));
    if (isa<InsertElementInst>(mask)) operands[1] = builder.CreateSExt(operands[1], type->getScalarType());

    if (isa<SelectInst>(mask) && operands[0]->getType()->isVectorTy()) {
      const auto frozen = [&](Value *side) { return isa<Constant>(side) ? side : builder.CreateFreeze(side); };
      return builder.CreateOr(builder.CreateAnd(operands[0], frozen(operands[1])),
                              builder.CreateAnd(builder.CreateNot(operands[0]), frozen(operands[2])));
    }
    Instruction *copy = mask.clone();
    for (const auto [index, operand] : enumerate(operands)) copy->setOperand(index, operand);
    copy->mutateType(type);
    return builder.Insert(copy);
  }

  IRBuilder<> builder;
  DenseMap<Value *, Value *> widened;
  DenseMap<Type *, int> narrowVotes; ///< Comparisons of small integers, less the others.
  DenseMap<Type *, int> doubleVotes; ///< The same for doubles.
};

} // namespace

void widenMasks(Function &function) {
  Widener widener(function);
  SmallVector<Instruction *> masks;
  for (BasicBlock *block : ReversePostOrderTraversal(&function))
    append_range(masks, make_pointer_range(make_filter_range(*block, isMask)));
  for (Instruction *mask : masks) widener.rewriteUses(*mask);
}

} // namespace weft::jit
