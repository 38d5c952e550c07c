#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace weft::jit {

/// Gives each function whose address is taken a number for an address, and turns each indirect call into a switch over
/// the functions of its type, which can then be inlined and vectorized like any others.
///
/// A call through any other address ends the work-item. Throws an Error if the calls might form a cycle.
void resolveFunctionPointers(llvm::Module &module);

} // namespace weft::jit
