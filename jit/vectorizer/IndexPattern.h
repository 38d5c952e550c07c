#pragma once

#include "jit/vectorizer/Indexing.h"

namespace weft::jit {

/// How far each lane's index is from the first lane's, where that repeats from one aligned vector of ids to the next.
///
///   in[x / 2]                  0 0 1 1 2 2 3 3
///   in[x / 2 * 4 + x % 2]      0 1 4 5 8 9 12 13
using IndexPattern = llvm::SmallVector<int64_t, 16>;

/// A guess, from the indices of a few vectors. Code has to test it. Empty if their patterns differ, or can't be told.
IndexPattern guessPattern(const Indexing &indexing, const Shapes &shapes, unsigned lanes);

} // namespace weft::jit
