#include "jit/kernel/ExposeLines.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft::jit {
namespace {

constexpr unsigned indexBits = 32;

/// Computes the low half of 64-bit values from the low halves of their operands.
class Narrower {
public:
  explicit Narrower(LLVMContext &context) : builder(context), type(builder.getIntNTy(indexBits)) {}

  Value *lowHalf(Value *value) {
    if (Value *known = halves.lookup(value)) return known;
    if (Value *narrow; match(value, m_ZExtOrSExt(m_Value(narrow))) && narrow->getType() == type) return narrow;
    if (auto *phi = dyn_cast<PHINode>(value); phi && isOnlyTruncated(*phi)) return narrowPhi(*phi);

    auto *operation = dyn_cast<BinaryOperator>(value);
    const bool narrows = operation && keepsLowHalf(*operation) && isOnlyTruncated(*operation);
    Value *left = narrows ? lowHalf(operation->getOperand(0)) : nullptr;
    Value *right = narrows ? lowHalf(operation->getOperand(1)) : nullptr;
    if (Value *known = halves.lookup(value)) return known; // By way of a phi.
    if (auto *instruction = dyn_cast<Instruction>(value))
      builder.SetInsertPoint(*instruction->getInsertionPointAfterDef());
    else if (auto *argument = dyn_cast<Argument>(value))
      builder.SetInsertPointPastAllocas(argument->getParent());
    if (!narrows) return halves[value] = builder.CreateTrunc(value, type);
    Value *result = builder.CreateBinOp(operation->getOpcode(), left, right);
    if (auto *joined = dyn_cast<PossiblyDisjointInst>(result)) joined->copyIRFlags(operation);
    return halves[value] = result;
  }

private:
  static bool keepsLowHalf(const Instruction &user) {
    if (const APInt *count; match(&user, m_Shl(m_Value(), m_APInt(count)))) return count->ult(indexBits);
    return user.isBitwiseLogicOp() ||
           is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, user.getOpcode());
  }

  /// Whether nothing looks at the high half, so that the wide value goes away. The search is kept short.
  bool isOnlyTruncated(const Instruction &value) const {
    SmallPtrSet<const User *, 16> seen = {&value};
    for (SmallVector<const User *> work = {&value}; !work.empty();)
      for (const User *user : work.pop_back_val()->users()) {
        if (user->use_empty() && !cast<Instruction>(user)->mayHaveSideEffects()) continue;
        if (isa<TruncInst>(user) && user->getType()->getScalarSizeInBits() <= indexBits) continue;
        if ((!isa<PHINode>(user) && !keepsLowHalf(*cast<Instruction>(user))) || seen.size() > 32) return false;
        if (seen.insert(user).second) work.push_back(user);
      }
    return true;
  }

  Value *narrowPhi(PHINode &phi) {
    PHINode *result = PHINode::Create(type, phi.getNumIncomingValues(), phi.getName(), phi.getIterator());
    halves[&phi] = result;
    for (const Use &incoming : phi.incoming_values())
      result->addIncoming(lowHalf(incoming), phi.getIncomingBlock(incoming));
    return result;
  }

  IRBuilder<> builder;
  IntegerType *type;
  DenseMap<Value *, Value *> halves;
};

Value *plainForm(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  Type *type = instruction.getType();
  Value *source = nullptr, *bound = nullptr;
  if (match(&instruction, m_Intrinsic<Intrinsic::usub_sat>(m_Value(source), m_Value(bound))) &&
      type->getScalarSizeInBits() >= indexBits)
    return builder.CreateSub(builder.CreateBinaryIntrinsic(Intrinsic::umax, source, bound), bound);
  if (!type->isIntegerTy(64)) return nullptr;

  const auto low = [&] { return builder.CreateTrunc(source, builder.getIntNTy(indexBits)); };
  if (match(&instruction, m_And(m_Value(source), m_SpecificInt(UINT32_MAX)))) return builder.CreateZExt(low(), type);
  // A shorter way back scales the index.
  if (uint64_t back = 0;
      match(&instruction, m_AShr(m_Shl(m_Value(source), m_SpecificInt(indexBits)), m_ConstantInt(back))) &&
      back <= indexBits) {
    Value *extended = builder.CreateSExt(low(), type);
    return back == indexBits ? extended : builder.CreateShl(extended, indexBits - back);
  }
  return nullptr;
}

void replaceEach(Function &kernel, function_ref<Value *(Instruction &)> replacementFor) {
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(kernel))))
    if (Value *replacement = replacementFor(*instruction)) instruction->replaceAllUsesWith(replacement);
}

} // namespace

void exposeLines(Function &kernel) {
  replaceEach(kernel, plainForm);
  const auto all = to_vector(make_pointer_range(instructions(kernel)));
  for (Instruction *instruction : reverse(all))
    if (instruction->use_empty() && isa<BinaryOperator>(instruction)) instruction->eraseFromParent();

  Narrower narrower(kernel.getContext());
  replaceEach(kernel, [&](Instruction &instruction) {
    const bool halves = isa<TruncInst>(instruction) && instruction.getType()->isIntegerTy(indexBits) &&
                        instruction.getOperand(0)->getType()->isIntegerTy(64);
    return halves ? narrower.lowHalf(instruction.getOperand(0)) : nullptr;
  });
}

} // namespace weft::jit
