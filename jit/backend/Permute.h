#pragma once

#include "abi/CpuLevel.h"

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace weft::jit {

/// Lane `i` of the result is lane `sources[i]` of the vector, modulo its length. The sources are 32-bit integers.
llvm::Value *permute(llvm::IRBuilderBase &builder, llvm::Value *vector, llvm::Value *sources, abi::CpuLevel cpu);

} // namespace weft::jit
