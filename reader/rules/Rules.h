#pragma once

#include "reader/Grammar.h"

namespace llvm {
class Value;
} // namespace llvm

namespace weft::reader {

class Step;

/// How to translate the instructions with one opcode.
struct Rule {
  Op op;
  /// Reads and checks the operands, emits kernel IR, and returns the result or null. Step checks the result's type.
  llvm::Value *(*translate)(Step &);
  /// What tells apart the opcodes that share `translate`: mostly an LLVM opcode, predicate or intrinsic.
  unsigned detail = 0;
};

/// Where an instruction stands.
enum class Place {
  Constant,       ///< It declares a constant.
  SpecConstantOp, ///< It is the operation of an OpSpecConstantOp.
  Block,
};

/// Null if Weft does not support the opcode in that place.
const Rule *findRule(Op op, Place place);

// The rules by subject, one file for each.
std::span<const Rule> addressRules();
std::span<const Rule> builtinCallRules();
std::span<const Rule> compositeRules();
std::span<const Rule> controlFlowRules();
std::span<const Rule> conversionRules();
std::span<const Rule> floatRules();
std::span<const Rule> integerRules();
std::span<const Rule> literalRules();
std::span<const Rule> memoryRules();

} // namespace weft::reader
