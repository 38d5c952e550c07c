#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace llvm {
class Value;
} // namespace llvm

// Calls of functions that a producer imports where it should have emitted an instruction. In each, the step's
// remaining operands are the arguments.

namespace weft::reader {

class Step;

/// A call of an import named `llvm.*`. Refuses intrinsics that are particular to a target.
llvm::Value *callImportedIntrinsic(Step &step, llvm::StringRef name);

/// A call of an OpenCL C function by its mangled name, or nothing if that is not one that clang leaves untranslated.
std::optional<llvm::Value *> callImportedOpenClFunction(Step &step, llvm::StringRef mangledName);

} // namespace weft::reader
