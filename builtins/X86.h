#pragma once

#include "abi/CpuLevel.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace llvm {
class IRBuilderBase;
class Type;
class Value;
} // namespace llvm

namespace weft::builtins {

/// The bits of the narrowest register on which a lane function's operation works.
unsigned smallestX86Register(llvm::StringRef operation);

/// Emits an operation on vectors, the widest of which fills one register of `cpu`.
/// Returns null if the CPU has no such operation.
llvm::Value *emitX86Operation(llvm::IRBuilderBase &builder, llvm::StringRef operation,
                              llvm::ArrayRef<llvm::Value *> operands, llvm::Type *result, abi::CpuLevel cpu);

} // namespace weft::builtins
