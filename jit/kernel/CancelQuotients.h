#pragma once

#include "jit/Passes.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Puts an index together again that was taken apart into rows and columns.
///
///   x = id % 28;  y = id / 28;  in[(y + 1) * 28 + x - 1]    =>    in[id + 27]
///   tile[i / 18][i % 18]                                    =>    tile[0][i]
///
/// The address is then linear also where a vector crosses the end of a row. The sum is the same modulo the width of its
/// type, so it doesn't matter what wraps.
void cancelQuotients(llvm::Function &kernel, Passes &passes);

} // namespace weft::jit
