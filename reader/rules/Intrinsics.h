#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Value;
} // namespace llvm

namespace weft::reader {

class Step;

/// Translates a call of an import named `llvm.*`, which a producer leaves for what SPIR-V has no instruction for.
/// The step's remaining operands are the arguments. Refuses intrinsics that are particular to a target.
llvm::Value *callImportedIntrinsic(Step &step, llvm::StringRef name);

} // namespace weft::reader
