#pragma once

#include "reader/Step.h"

namespace weft::reader {

/// Translates the blocks of one function.
///
/// A block is translated once a branch to it has been. So definitions come before the uses that they dominate, in
/// whatever order the module lists the blocks, and blocks that nothing reaches are never looked at.
class Body final : public ValueSource {
public:
  Body(Unit &unit, const Instruction &definition, llvm::Function &function, FloatMode floatMode);

  void translate();

  llvm::Value *value(Id id) override;
  /// The block with that label, which is thereby queued.
  llvm::BasicBlock *block(Id label);
  /// A phi that gets its incoming values when all blocks are known. `incoming` holds pairs of a value and a label.
  llvm::PHINode *addPhi(llvm::Type *type, Operands incoming);

  llvm::Function &function;
  const FloatMode floatMode;

private:
  struct Local {
    llvm::Value *value;
    llvm::BasicBlock *block;
  };
  struct Use {
    Id id;
    llvm::BasicBlock *definedIn;
    llvm::BasicBlock *usedIn;
  };

  bool contains(const Instruction &instruction) const;
  void translateBlock(const Instruction &label);
  void translateInstruction(const Instruction &instruction);
  llvm::Value *defineOnEntry(const Instruction &instruction);
  void completePhi(llvm::PHINode &phi, Operands incoming);
  void checkDominance();

  Unit &unit;
  const Instruction &definition;
  const std::span<const Instruction> contents;
  llvm::BasicBlock *const entry; ///< Not one of the module's blocks. It holds variables and computed constants.
  llvm::BasicBlock *current;
  Builder builder;
  llvm::DebugLoc noLine;
  llvm::DenseMap<uint64_t, Local> locals; ///< By id. The wider key keeps any id clear of the map's reserved keys.
  llvm::DenseMap<const Instruction *, llvm::BasicBlock *> blocks;
  std::vector<const Instruction *> labels; ///< In the order in which they were reached.
  std::vector<std::pair<llvm::PHINode *, Operands>> phis;
  std::vector<Use> usesAcrossBlocks;
};

} // namespace weft::reader
