#pragma once

#include <llvm/IR/Instructions.h>

namespace llvm {
class IRBuilderBase;
}

namespace weft::builtins {

/// A reduction or a scan.
struct Combination {
  enum class Operation { Add, Multiply, SignedMin, SignedMax, UnsignedMin, UnsignedMax, And, Or, Xor };
  /// In the order of SPIR-V's Group Operation.
  enum class Mode { Reduce, InclusiveScan, ExclusiveScan };

  Operation operation; ///< For floats, minimum and maximum are the signed ones.
  Mode mode = Mode::Reduce;
  unsigned cluster = 0; ///< Reduces each run of this many lanes by itself; 0 is all of them.
};

/// How the operands of several such atomic operations on integers combine into one, if they do.
std::optional<Combination::Operation> operationOf(llvm::AtomicRMWInst::BinOp atomic);

/// What a lane that takes no part contributes. `type` is a scalar or a vector.
llvm::Constant *identityOf(Combination::Operation operation, llvm::Type *type);

llvm::Value *combine(llvm::IRBuilderBase &builder, Combination::Operation operation, llvm::Value *left,
                     llvm::Value *right);

/// Combines across the lanes of a vector, and gives each lane its result. The order of the operations depends only on
/// the vector's length, so floats give the same bits every time.
llvm::Value *combineLanes(llvm::IRBuilderBase &builder, Combination how, llvm::Value *vector);

/// Moves every lane up by `distance`, and fills the lowest lanes from those of `fill`.
llvm::Value *shiftLanesUp(llvm::IRBuilderBase &builder, llvm::Value *vector, unsigned distance, llvm::Value *fill);

} // namespace weft::builtins
