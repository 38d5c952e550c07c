#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class FunctionType;
class TargetExtType;
class Type;
class Value;
} // namespace llvm

namespace weft::ir {

/// 1 for a scalar.
unsigned componentCount(const llvm::Type *type);

/// The type of a function that takes just such arguments.
llvm::FunctionType *signatureOf(llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments);

/// An array, a struct or a function type, with each of its parts replaced. Any other type has none that may change.
llvm::Type *mapParts(llvm::Type *type, llvm::function_ref<llvm::Type *(llvm::Type *)> replacementFor);

llvm::Type *sampledImageType(const llvm::TargetExtType &image);

} // namespace weft::ir
