#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Replaces `memcpy`, `memmove` and `memset` with loads and stores, in a loop if there are many, so that the vectorizer
/// sees their addresses. Drops lifetime markers, since private memory is not shared between variables.
void expandMemoryCalls(llvm::Function &kernel);

} // namespace weft::jit
