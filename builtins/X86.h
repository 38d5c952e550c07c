#pragma once

#include "abi/CpuLevel.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace weft::builtins {

/// Emits a lane function's operation on operands that each fill one register of `cpu`, of any size.
/// Returns null if the CPU has no such operation.
llvm::Value *emitX86Operation(llvm::IRBuilderBase &builder, llvm::StringRef operation,
                              llvm::ArrayRef<llvm::Value *> operands, abi::CpuLevel cpu);

} // namespace weft::builtins
