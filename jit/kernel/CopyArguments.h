#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Gives each struct that is passed by value a private copy, unless the kernel only reads it. The parameter is then a
/// plain pointer into the argument block, which all work-items share.
void copyWrittenArguments(llvm::Function &kernel);

} // namespace weft::jit
