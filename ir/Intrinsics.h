#pragma once

#include <llvm/IR/Intrinsics.h>

namespace weft::ir {

/// Whether kernel IR may call it: every CPU has code for it, with no help from a library.
bool isPortable(llvm::Intrinsic::ID intrinsic);

/// Whether a call of it has no result, and can be left out.
bool isHint(llvm::Intrinsic::ID intrinsic);

} // namespace weft::ir
