#include "jit/Structured.h"

#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace weft::jit {

BasicBlock *appendBlock(IRBuilderBase &builder, const Twine &name) {
  return BasicBlock::Create(builder.getContext(), name, builder.GetInsertBlock()->getParent());
}

AllocaInst *createVariable(IRBuilderBase &builder, Type *type, const Twine &name) {
  BasicBlock &entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type, nullptr, name);
}

Value *loadVariable(IRBuilderBase &builder, AllocaInst *variable) {
  return builder.CreateLoad(variable->getAllocatedType(), variable);
}

Values emitChoice(IRBuilderBase &builder, const Twine &name, Value *condition, function_ref<Values()> likely,
                  function_ref<Values()> unlikely) {
  if (const auto *known = dyn_cast<ConstantInt>(condition)) return known->isOne() ? likely() : unlikely();

  std::array<BasicBlock *, 2> sides = {appendBlock(builder, name), appendBlock(builder, name + ".else")};
  builder.CreateCondBr(condition, sides[0], sides[1], MDBuilder(builder.getContext()).createBranchWeights(31, 1));
  std::array<Values, 2> results;
  for (const unsigned side : {0, 1}) {
    builder.SetInsertPoint(sides[side]);
    results[side] = side == 0 ? likely() : unlikely();
    sides[side] = builder.GetInsertBlock();
  }
  BasicBlock *join = appendBlock(builder, name + ".end");
  for (BasicBlock *side : sides) BranchInst::Create(join, side);
  builder.SetInsertPoint(join);

  Values merged;
  for (const auto [first, second] : zip_equal(results[0], results[1])) {
    PHINode *phi = builder.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, sides[0]);
    phi->addIncoming(second, sides[1]);
    merged.push_back(phi);
  }
  return merged;
}

void emitIf(IRBuilderBase &builder, const Twine &name, Value *condition, function_ref<void()> body) {
  emitChoice(builder, name, condition, [&] { return body(), Values(); }, [] { return Values(); });
}

void emitLoop(IRBuilderBase &builder, const Twine &name, Value *begin, Value *end, uint64_t step,
              function_ref<void(Value *)> body) {
  Value *stride = ConstantInt::get(begin->getType(), step);
  Value *entered = builder.CreateICmpULT(begin, end);
  if (isa<Constant>(begin) && isa<Constant>(end) &&
      builder.CreateICmpULT(builder.CreateAdd(begin, stride), end) == builder.getFalse())
    return emitIf(builder, name, entered, [&] { body(begin); });

  emitIf(builder, name + ".start", entered, [&] {
    BasicBlock *before = builder.GetInsertBlock();
    BasicBlock *header = appendBlock(builder, name);
    builder.CreateBr(header);
    builder.SetInsertPoint(header);
    PHINode *index = builder.CreatePHI(begin->getType(), 2, name);
    index->addIncoming(begin, before);
    body(index);

    Value *next = builder.CreateAdd(index, stride, "", true, true);
    index->addIncoming(next, builder.GetInsertBlock());
    BasicBlock *after = appendBlock(builder, name + ".end");
    builder.CreateCondBr(builder.CreateICmpULT(next, end), header, after);
    builder.SetInsertPoint(after);
  });
}

void emitBefore(IRBuilderBase &builder, Instruction &position, function_ref<void()> body) {
  BasicBlock *before = position.getParent();
  BasicBlock *after = before->splitBasicBlock(&position);
  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  body();
  builder.CreateBr(after);
  builder.SetInsertPoint(&position);
}

} // namespace weft::jit
