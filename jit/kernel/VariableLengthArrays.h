#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Takes arrays whose length is a run-time value from a private array of abi::maxVariableLengthBytes, as from a stack.
/// A work-item that asks for more reports a fault of the launch, and ends.
void lowerVariableLengthArrays(llvm::Function &kernel);

} // namespace weft::jit
