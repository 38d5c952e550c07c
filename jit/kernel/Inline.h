#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Inlines every call of a defined function into the kernel, and deletes the functions.
///
/// `unreachable` becomes a return from the kernel, wherever it stood, so that LLVM can't remove what the work-item did
/// on its way there. The call graph has no cycles. Throws an Error if the kernel would grow past the limit.
void inlineCalls(llvm::Function &kernel);

} // namespace weft::jit
