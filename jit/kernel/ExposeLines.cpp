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

/// Null unless the value was plainly computed in the high half, with zeros in the low one.
Value *highHalf(IRBuilder<> &builder, Value *value, unsigned depth = 3) {
  Value *left = nullptr, *right = nullptr;
  uint64_t number = 0;
  const auto times = [&](uint64_t factor) {
    Value *low = builder.CreateTrunc(left, builder.getIntNTy(indexBits));
    return factor == 1 ? low : builder.CreateMul(low, builder.getInt32(factor));
  };
  if (match(value, m_ConstantInt(number))) return Lo_32(number) == 0 ? builder.getInt32(Hi_32(number)) : nullptr;
  if (match(value, m_Shl(m_Value(left), m_ConstantInt(number))))
    return number >= indexBits && number < 64 ? times(uint64_t(1) << (number - indexBits)) : nullptr;
  if (match(value, m_Mul(m_Value(left), m_ConstantInt(number))))
    return Lo_32(number) == 0 ? times(Hi_32(number)) : nullptr;

  const bool subtracts = match(value, m_Sub(m_Value(left), m_Value(right)));
  if (depth == 0 || (!subtracts && !match(value, m_AddLike(m_Value(left), m_Value(right))))) return nullptr;
  left = highHalf(builder, left, depth - 1);
  right = left ? highHalf(builder, right, depth - 1) : nullptr;
  return right ? builder.CreateBinOp(subtracts ? Instruction::Sub : Instruction::Add, left, right) : nullptr;
}

Value *plainForm(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  Type *type = instruction.getType();
  Value *source = nullptr, *bound = nullptr;
  if (match(&instruction, m_Intrinsic<Intrinsic::usub_sat>(m_Value(source), m_Value(bound))) &&
      type->getScalarSizeInBits() >= indexBits)
    return builder.CreateSub(builder.CreateBinaryIntrinsic(Intrinsic::umax, source, bound), bound);
  if (match(&instruction, m_Intrinsic<Intrinsic::abs>(m_Value(source))) && type->getScalarSizeInBits() >= indexBits)
    return builder.CreateSelect(builder.CreateIsNeg(source), builder.CreateNeg(source), source);
  if (!type->isIntegerTy(64)) return nullptr;

  if (uint64_t mask = 0;
      match(&instruction, m_And(m_Value(source), m_ConstantInt(mask))) && mask <= UINT32_MAX && mask > INT32_MAX)
    return builder.CreateZExt(builder.CreateAnd(builder.CreateTrunc(source, builder.getIntNTy(indexBits)), mask), type);

  // A shorter way back scales the index.
  uint64_t back = 0;
  if (!match(&instruction, m_Shr(m_Value(source), m_ConstantInt(back))) || back > indexBits) return nullptr;
  Value *high = highHalf(builder, source);
  if (!high) return nullptr;
  Value *extended = builder.CreateIntCast(high, type, instruction.getOpcode() == Instruction::AShr);
  return back == indexBits ? extended : builder.CreateShl(extended, indexBits - back);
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
