#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Value;
} // namespace llvm

namespace weft::reader {

class Step;

/// A call of an import named `llvm.*`, whose arguments are the step's remaining operands. Refuses intrinsics that are
/// particular to a target.
llvm::Value *callImportedIntrinsic(Step &step, llvm::StringRef name);

} // namespace weft::reader
