#pragma once

#include "reader/Step.h"

// What decorations and execution modes do to floating-point instructions.

namespace weft::reader {

/// Makes the builder give the flags of the FPFastMathMode decoration to what the step emits.
void useFastMathFlags(Step &step);

/// The bound of FPMaxErrorDecorationINTEL, in ULP.
std::optional<float> maxError(const Step &step);

/// From the FPRoundingMode decoration, or else from the kernel's mode for floats of the result's width.
std::optional<FPRoundingMode> roundingMode(const Step &step);

/// `value` with a zero of the same sign for each subnormal.
llvm::Value *withoutSubnormals(Builder &builder, llvm::Value *value);

/// The same if `value` holds floats of a width that the kernel flushes, and else `value`.
llvm::Value *flushed(Step &step, llvm::Value *value);

/// An addition, subtraction, multiplication or division, rounded, flushed and contracted as the module asks.
llvm::Value *floatArithmetic(Step &step, llvm::Instruction::BinaryOps opcode, llvm::Value *left, llvm::Value *right);

} // namespace weft::reader
