#include "jit/vectorizer/NarrowArithmetic.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr unsigned wideBits = 32, narrowBits = 16;

bool fitsSigned(const ConstantRange &range) { return range.getMinSignedBits() <= narrowBits; }
bool fitsUnsigned(const ConstantRange &range) { return range.getActiveBits() <= narrowBits; }

/// The operands that are as wide as the operation.
SmallVector<Value *, 2> inputsOf(Instruction &instruction) {
  return SmallVector<Value *, 2>(make_filter_range(
      instruction.operand_values(), [](const Value *operand) { return operand->getType()->isIntegerTy(wideBits); }));
}

/// Whether the operation gives the same on the low halves of such inputs, given that its result fits.
bool worksOnHalves(const Instruction &instruction, ArrayRef<ConstantRange> inputs) {
  const bool areSigned = all_of(inputs, fitsSigned), areUnsigned = all_of(inputs, fitsUnsigned);
  if (const auto *compare = dyn_cast<ICmpInst>(&instruction))
    return compare->isSigned() ? areSigned : areUnsigned || areSigned;
  if (const auto *bound = dyn_cast<MinMaxIntrinsic>(&instruction)) return bound->isSigned() ? areSigned : areUnsigned;
  if (const auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return call->getIntrinsicID() == Intrinsic::abs && areSigned &&
           !inputs[0].contains(APInt(wideBits, INT16_MIN, true));
  if (instruction.isShift() && inputs[1].getUnsignedMax().uge(narrowBits)) return false;
  if (instruction.isIntDivRem() && (!inputs[1].isSingleElement() || !inputs[1].isAllPositive())) return false;
  switch (instruction.getOpcode()) {
  case Instruction::LShr:
  case Instruction::UDiv:
  case Instruction::URem: return areUnsigned;
  case Instruction::AShr:
  case Instruction::SDiv:
  case Instruction::SRem: return areSigned;
  default: return isa<BinaryOperator, SelectInst, PHINode>(instruction);
  }
}

ConstantRange resultOf(const Instruction &instruction, ArrayRef<ConstantRange> inputs) {
  if (const auto *operation = dyn_cast<BinaryOperator>(&instruction))
    return inputs[0].binaryOp(operation->getOpcode(), inputs[1]);
  if (const auto *bound = dyn_cast<MinMaxIntrinsic>(&instruction))
    return ConstantRange::intrinsic(bound->getIntrinsicID(), inputs);
  if (isa<IntrinsicInst>(instruction)) return inputs[0].abs();
  ConstantRange any = inputs[0];
  for (const ConstantRange &input : inputs) any = any.unionWith(input, ConstantRange::Signed);
  return any;
}

class Narrower {
public:
  explicit Narrower(LLVMContext &context) : builder(context) {}

  void visit(Instruction &instruction) {
    if (isa<ZExtInst, SExtInst>(instruction)) return visitExtension(cast<CastInst>(instruction));
    if (!instruction.getType()->isIntegerTy(wideBits) && !isa<ICmpInst>(instruction)) return;

    SmallVector<ConstantRange, 2> ranges;
    bool holdsBytes = false;
    for (Value *input : inputsOf(instruction)) {
      const auto found = known.find(input);
      if (found == known.end() && !isa<ConstantInt>(input)) return;
      ranges.push_back(found == known.end() ? cast<ConstantInt>(input)->getValue() : found->second.range);
      holdsBytes |= found != known.end() && found->second.holdsBytes;
    }
    if (!holdsBytes || !worksOnHalves(instruction, ranges)) return;
    if (isa<ICmpInst>(instruction)) return instruction.replaceAllUsesWith(halve(instruction));

    const ConstantRange range = resultOf(instruction, ranges);
    if (range.isEmptySet() || (!fitsSigned(range) && !fitsUnsigned(range))) return;
    Value *half = halve(instruction);
    builder.SetInsertPoint(*instruction.getInsertionPointAfterDef());
    Value *wide = builder.CreateIntCast(half, instruction.getType(), !fitsUnsigned(range));
    instruction.replaceAllUsesWith(wide);
    known.try_emplace(wide, half, range, true);
  }

private:
  struct Narrow {
    Value *half;
    ConstantRange range;
    bool holdsBytes; ///< And not only truth values, which ids may go into.
  };

  /// A byte that was cut out of a word is cheapest left in its place.
  void visitExtension(CastInst &extension) {
    Value *source = extension.getOperand(0);
    const unsigned bits = source->getType()->getScalarSizeInBits();
    if (!extension.getType()->isIntegerTy(wideBits) || bits > 8 || isa<TruncInst>(source)) return;
    builder.SetInsertPoint(&extension);
    known.try_emplace(&extension, builder.CreateCast(extension.getOpcode(), source, builder.getInt16Ty()),
                      ConstantRange::getFull(bits).castOp(extension.getOpcode(), wideBits), bits == 8);
  }

  Value *halve(Instruction &instruction) {
    builder.SetInsertPoint(&instruction);
    const auto halfOf = [&](Value *value) {
      if (!value->getType()->isIntegerTy(wideBits)) return value;
      return isa<Constant>(value) ? builder.CreateTrunc(value, builder.getInt16Ty()) : known.at(value).half;
    };
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
      return builder.CreateBinaryIntrinsic(call->getIntrinsicID(), halfOf(call->getOperand(0)),
                                           halfOf(call->getOperand(1)));
    Instruction *copy = instruction.clone();
    if (!isa<ICmpInst>(copy)) copy->mutateType(builder.getInt16Ty());
    for (Use &operand : copy->operands()) operand = halfOf(operand);
    copy->dropPoisonGeneratingAnnotations();
    return builder.Insert(copy);
  }

  IRBuilder<> builder;
  DenseMap<Value *, Narrow> known;
};

} // namespace

void narrowArithmetic(Function &region) {
  SmallVector<Instruction *> instructions;
  for (BasicBlock *block : ReversePostOrderTraversal(&region)) append_range(instructions, make_pointer_range(*block));
  Narrower narrower(region.getContext());
  for (Instruction *instruction : instructions) narrower.visit(*instruction);
}

} // namespace weft::jit
