#pragma once

#include "jit/Structured.h"

// Rearrangements of several vectors of one type, whose length is a power of two.

namespace weft::jit {

/// The vectors hold records of as many members as there are vectors, one record after the other. Each result holds one
/// member of every record.
Values deinterleave(llvm::IRBuilderBase &builder, const Values &vectors);
/// The inverse of that.
Values interleave(llvm::IRBuilderBase &builder, const Values &vectors);

/// With the vectors as the rows of a matrix, transposes each square block of it. Their number is a power of two.
Values transposeBlocks(llvm::IRBuilderBase &builder, Values vectors);

/// A shuffle whose lane `i` is lane `source(i)` of the two operands together.
llvm::Value *shuffle(llvm::IRBuilderBase &builder, llvm::Value *first, llvm::Value *second, unsigned length,
                     llvm::function_ref<unsigned(unsigned)> source);

} // namespace weft::jit
