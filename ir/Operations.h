#pragma once

#include <llvm/IR/IRBuilder.h>

namespace weft::ir {

// What SPIR-V and OpenCL C both have, and LLVM has no one instruction for. Each takes scalars or vectors.

llvm::Value *magnitude(llvm::IRBuilderBase &builder, llvm::Value *floats);
/// As integers of the same size.
llvm::Value *bitsOf(llvm::IRBuilderBase &builder, llvm::Value *floats);
llvm::Value *signBit(llvm::IRBuilderBase &builder, llvm::Value *floats);
llvm::Value *isNormal(llvm::IRBuilderBase &builder, llvm::Value *floats);
/// Compares the magnitude.
llvm::Value *compareWithInfinity(llvm::IRBuilderBase &builder, llvm::CmpInst::Predicate predicate, llvm::Value *floats);
llvm::Constant *smallestNormal(llvm::Type *type);

/// Combines all components into one.
llvm::Value *fold(llvm::IRBuilderBase &builder, llvm::Instruction::BinaryOps opcode, llvm::Value *integers);

/// `count` in the type `type`, and below that type's width.
llvm::Value *shiftCount(llvm::IRBuilderBase &builder, llvm::Value *count, llvm::Type *type);

/// The same bits of each component. Both are scalars of any width.
struct BitField {
  llvm::Value *offset;
  llvm::Value *count;
};

llvm::Value *insertBits(llvm::IRBuilderBase &builder, llvm::Value *base, llvm::Value *inserted, BitField field);
/// `shiftDown` says how the field is extended.
llvm::Value *extractBits(llvm::IRBuilderBase &builder, llvm::Instruction::BinaryOps shiftDown, llvm::Value *base,
                         BitField field);

} // namespace weft::ir
