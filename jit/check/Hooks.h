#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string_view>

namespace llvm {
class CallInst;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace weft::jit {

/// The members of Checker.
enum class Hook { Access, Declare, Fence, Arrive, Leave };

/// Calls one for the current work-item. `operands` are those that follow `item`.
llvm::CallInst *callHook(llvm::IRBuilderBase &builder, Hook hook, llvm::ArrayRef<llvm::Value *> operands);

/// The address that such a call links to, or null.
void *findHook(std::string_view name);

} // namespace weft::jit
