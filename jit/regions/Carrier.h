#pragma once

#include "jit/regions/Regions.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>

namespace llvm {
class ScalarEvolution;
}

namespace weft::jit {

class Shapes;

/// Gets the kernel's values across barriers.
class Carrier {
public:
  /// Without `shapes`, no value is shared.
  Carrier(bool recomputes, const Shapes *shapes, llvm::ScalarEvolution &ranges, Scratch &scratch)
      : recomputes(recomputes), shapes(shapes), ranges(ranges), scratch(scratch) {}

  /// Notes that some region needs `value` as it was at the barrier.
  void require(llvm::Instruction *value);

  /// Gives an array to each required value that is saved. A phi shares one with its operands where it can, so that a
  /// sum that goes round a loop is not copied in each turn.
  void assignArrays();

  const llvm::MapVector<llvm::Instruction *, SharedValue> &shared() const { return sharedValues; }
  bool isSaved(llvm::Instruction *value) const { return arrays.contains(value); }
  /// Whether a region's copy of a phi only gets values that are in its array already.
  bool isInPlace(llvm::Instruction *value, llvm::function_ref<bool(llvm::BasicBlock *)> isInRegion) const;
  void save(llvm::IRBuilderBase &builder, llvm::Instruction *value, llvm::Value *copy) const;
  llvm::Value *load(llvm::IRBuilderBase &builder, llvm::Instruction *value) const;

  /// Brings back a required value at a region's start. `restored` has those that the region has brought back so far.
  llvm::Value *restore(llvm::IRBuilderBase &builder, llvm::Value *value,
                       llvm::DenseMap<llvm::Value *, llvm::Value *> &restored) const;

private:
  bool isUniform(const llvm::Instruction *value) const;
  std::optional<unsigned> recomputationCost(llvm::Instruction *value);

  bool recomputes;
  const Shapes *shapes;
  llvm::ScalarEvolution &ranges;
  Scratch &scratch;
  llvm::DenseMap<llvm::Instruction *, std::optional<unsigned>> costs;
  llvm::DenseSet<llvm::Instruction *> required;
  llvm::MapVector<llvm::Instruction *, SharedValue> sharedValues;
  llvm::MapVector<llvm::Instruction *, uint64_t> arrays;
};

SharedValue createSharedValue(llvm::Module &module, llvm::Type *type, const llvm::Twine &name);
/// Whether this is either variable of one. It may be null.
bool isSharedValue(const llvm::Value *address);

} // namespace weft::jit
