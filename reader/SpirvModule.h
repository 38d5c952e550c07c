#pragma once

#include "reader/Binary.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <deque>
#include <optional>

namespace weft::reader {

struct Linkage {
  std::string_view name;
  LinkageType type;
};

/// A module's instructions, indexed by id. Building it checks the module's outline and nothing that an instruction
/// means, so that what no kernel reaches can't stand in the way. Only functions need their instructions in order.
class SpirvModule {
public:
  SpirvModule(std::string_view module, uint32_t moduleNumber);

  /// Fails if there is none.
  const Instruction &definition(Id id) const;
  /// Also fails if the definition is some other instruction than `op`.
  const Instruction &definition(Id id, Op op) const;
  const Instruction *findDefinition(uint32_t id) const;

  /// The instructions between an OpFunction and its OpFunctionEnd.
  std::span<const Instruction> contents(const Instruction &function) const;
  llvm::SmallVector<const Instruction *> parameters(const Instruction &function) const;

  /// The extra operands of each decoration of that kind on `target`'s result.
  llvm::SmallVector<Operands, 1> decorations(const Instruction &target, Decoration kind) const;
  std::optional<Operands> decoration(const Instruction &target, Decoration kind) const;
  bool hasAttribute(const Instruction &parameter, FunctionParameterAttribute attribute) const;
  std::optional<Linkage> linkage(const Instruction &target) const;

  /// From OpName or else from the linkage. Empty if there is neither.
  std::string_view name(const Instruction &target) const;

  /// Every instruction with that opcode, in order. It walks the part of the module that is outside functions.
  llvm::SmallVector<const Instruction *> all(Op op) const;
  /// The OpExecutionMode and OpExecutionModeId instructions of an OpFunction.
  std::span<const Instruction *const> executionModes(const Instruction &function) const;

  bool isFromLlvmBackEnd() const { return binary.generator() == llvmBackEnd; }
  bool hasSourceLines() const { return sourceLines; }

private:
  static constexpr uint32_t llvmBackEnd = 43;
  using InstructionsById = llvm::DenseMap<uint32_t, llvm::SmallVector<const Instruction *, 2>>;

  void joinContinuations();
  void markFunctions();
  void index(const Instruction &instruction);
  void checkModel() const;
  uint32_t checked(Id id) const;

  Binary binary;
  std::vector<Instruction> instructions;
  std::deque<std::vector<uint32_t>> joinedOperands;
  std::vector<const Instruction *> outsideFunctions;
  llvm::DenseMap<uint32_t, const Instruction *> definitions;
  llvm::DenseMap<uint32_t, const Instruction *> functionEnds;
  llvm::DenseMap<uint32_t, std::string_view> names;
  InstructionsById decorationsByTarget;
  llvm::DenseMap<uint32_t, llvm::SmallVector<uint32_t, 1>> groupsByTarget;
  InstructionsById modesByFunction;
  bool sourceLines = false;
};

} // namespace weft::reader
