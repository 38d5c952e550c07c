#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace llvm {
class Instruction;
class IRBuilderBase;
class Type;
class Value;
} // namespace llvm

namespace weft::jit {

/// A vector of the type; for a struct, a struct of vectors.
llvm::Type *widenType(llvm::Type *type, unsigned lanes);

/// Whether one instruction can do for a whole vector what this one, which is no phi and no access, does for one lane.
bool isWidenable(const llvm::Instruction &instruction);
/// Whether `widen` wants that operand as it is, provided that it is the same in all lanes.
bool prefersScalarOperand(const llvm::Instruction &instruction, unsigned operand);

/// The result is safe to execute whatever the inactive lanes hold.
llvm::Value *widen(llvm::IRBuilderBase &builder, const llvm::Instruction &instruction,
                   llvm::ArrayRef<llvm::Value *> operands, unsigned lanes);

/// A copy of the instruction with other operands, as many as `operandsOf` gives.
llvm::Instruction *copyWith(llvm::IRBuilderBase &builder, const llvm::Instruction &instruction,
                            llvm::ArrayRef<llvm::Value *> operands);
/// For a call, its arguments.
llvm::SmallVector<llvm::Value *, 4> operandsOf(const llvm::Instruction &instruction);

} // namespace weft::jit
