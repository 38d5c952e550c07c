#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Metadata.h>

/// An access in kernel IR assumes no more alignment than its elements have. What the source promised beyond that
/// matters only to a checked launch, and travels as metadata.
namespace weft::ir {

inline constexpr llvm::StringLiteral alignmentMetadata = "weft.align";

inline void stateAlignment(llvm::Instruction &access, llvm::Align alignment) {
  llvm::LLVMContext &context = access.getContext();
  llvm::Constant *bytes = llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), alignment.value());
  access.setMetadata(alignmentMetadata, llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(bytes)));
}

inline uint64_t statedAlignment(const llvm::Instruction &access) {
  const llvm::MDNode *node = access.getMetadata(alignmentMetadata);
  return node ? llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue() : 1;
}

} // namespace weft::ir
