#include "jit/backend/TernaryLogic.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr unsigned deepest = 3;
constexpr unsigned fewestOperations = 3;

/// Each input's column in the truth table.
constexpr std::array<uint8_t, 3> columns = {0xf0, 0xcc, 0xaa};

/// A way to see a value as a function of a few others.
struct Cut {
  SmallSetVector<Value *, 2 * columns.size()> inputs;
  unsigned operations = 0;
};

bool isAllOnes(Value *value) { return PatternMatch::match(value, PatternMatch::m_AllOnes()); }

/// Other constants are left to the code generator, which knows what they make of the bits.
SmallVector<Cut> cutsOf(Value *value, const BasicBlock &block, unsigned depth) {
  if (isa<Constant>(value)) return SmallVector<Cut>(isAllOnes(value) ? 1 : 0);
  SmallVector<Cut> cuts(1);
  cuts[0].inputs.insert(value);
  const auto *operation = dyn_cast<BinaryOperator>(value);
  if (depth == 0 || !operation || !operation->isBitwiseLogicOp() || operation->getParent() != &block) return cuts;

  const SmallVector<Cut> rights = cutsOf(operation->getOperand(1), block, depth - 1);
  for (const Cut &left : cutsOf(operation->getOperand(0), block, depth - 1))
    for (const Cut &right : rights) {
      Cut both{left.inputs, left.operations + right.operations + 1};
      both.inputs.insert_range(right.inputs);
      if (both.inputs.size() <= columns.size()) cuts.push_back(std::move(both));
    }
  return cuts;
}

uint8_t truthTable(Value *value, ArrayRef<Value *> inputs) {
  if (const auto *input = find(inputs, value); input != inputs.end()) return columns[input - inputs.begin()];
  if (isAllOnes(value)) return 0xff;
  const auto &operation = *cast<BinaryOperator>(value);
  const uint8_t left = truthTable(operation.getOperand(0), inputs), right = truthTable(operation.getOperand(1), inputs);
  if (operation.getOpcode() == Instruction::And) return left & right;
  return operation.getOpcode() == Instruction::Or ? left | right : left ^ right;
}

Intrinsic::ID instructionFor(const Type &type) {
  if (!type.isVectorTy() || type.getScalarSizeInBits() < 8) return Intrinsic::not_intrinsic;
  switch (type.getPrimitiveSizeInBits()) {
  case 128: return Intrinsic::x86_avx512_pternlog_d_128;
  case 256: return Intrinsic::x86_avx512_pternlog_d_256;
  case 512: return Intrinsic::x86_avx512_pternlog_d_512;
  default: return Intrinsic::not_intrinsic;
  }
}

void fuse(Instruction &root) {
  const SmallVector<Cut> cuts = cutsOf(&root, *root.getParent(), deepest);
  const Cut &best = *std::ranges::max_element(cuts, {}, &Cut::operations);
  if (best.operations < fewestOperations || best.inputs.empty()) return;

  IRBuilder<> builder(&root);
  Type *words = FixedVectorType::get(builder.getInt32Ty(), root.getType()->getPrimitiveSizeInBits() / 32);
  SmallVector<Value *> operands;
  for (Value *input : best.inputs) operands.push_back(builder.CreateBitCast(input, words));
  while (operands.size() < columns.size()) operands.push_back(operands.back()); // The table ignores these.
  operands.push_back(builder.getInt32(truthTable(&root, best.inputs.getArrayRef())));
  root.replaceAllUsesWith(
      builder.CreateBitCast(builder.CreateIntrinsic(instructionFor(*root.getType()), {}, operands), root.getType()));
  RecursivelyDeleteTriviallyDeadInstructions(&root);
}

} // namespace

void fuseTernaryLogic(Function &function) {
  SmallVector<WeakVH> roots;
  for (Instruction &instruction : instructions(function))
    if (instruction.isBitwiseLogicOp() && instructionFor(*instruction.getType())) roots.emplace_back(&instruction);
  // The last first, so that an expression is seen whole before its parts.
  for (Value *root : reverse(roots))
    if (root) fuse(*cast<Instruction>(root));
}

} // namespace weft::jit
