#pragma once

#include "abi/CpuLevel.h"

#include <llvm/ADT/ArrayRef.h>

namespace llvm {
class FixedVectorType;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace weft::jit {

/// Lane `i` of the result is lane `sources[i]` of the vector, modulo its length. The sources are 32-bit integers.
llvm::Value *permute(llvm::IRBuilderBase &builder, llvm::Value *vector, llvm::Value *sources, abi::CpuLevel cpu);

/// How many elements `lookUp` can choose from for a vector of this type, or 0.
unsigned lookUpLength(const llvm::FixedVectorType *type, abi::CpuLevel cpu);
/// Picks from vectors that hold that many elements together. The positions are as wide as the elements.
llvm::Value *lookUp(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Value *> table, llvm::Value *positions);

} // namespace weft::jit
