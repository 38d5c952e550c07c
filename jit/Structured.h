#pragma once

#include <llvm/IR/IRBuilder.h>

// Control flow for code that is being written from top to bottom: the builder stands at the end of a block that has no
// terminator yet, and does so again afterwards.

namespace weft::jit {

llvm::BasicBlock *appendBlock(llvm::IRBuilderBase &builder, const llvm::Twine &name);

/// A variable in the entry block, to be promoted to registers once the function is complete.
llvm::AllocaInst *createVariable(llvm::IRBuilderBase &builder, llvm::Type *type, const llvm::Twine &name = "");
llvm::Value *loadVariable(llvm::IRBuilderBase &builder, llvm::AllocaInst *variable);

using Values = llvm::SmallVector<llvm::Value *, 4>;

/// Emits both sides, or one if the condition is a constant, and merges the values that they return.
Values emitChoice(llvm::IRBuilderBase &builder, const llvm::Twine &name, llvm::Value *condition,
                  llvm::function_ref<Values()> likely, llvm::function_ref<Values()> unlikely);

void emitIf(llvm::IRBuilderBase &builder, const llvm::Twine &name, llvm::Value *condition,
            llvm::function_ref<void()> body);

/// for (index = begin; index < end; index += step), unsigned and without overflow.
void emitLoop(llvm::IRBuilderBase &builder, const llvm::Twine &name, llvm::Value *begin, llvm::Value *end,
              uint64_t step, llvm::function_ref<void(llvm::Value *index)> body);

/// Makes room for such code in the middle of a finished block.
void emitBefore(llvm::IRBuilderBase &builder, llvm::Instruction &position, llvm::function_ref<void()> body);

} // namespace weft::jit
