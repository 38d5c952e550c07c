#pragma once

#include "reader/Instruction.h"

#include <llvm/IR/DebugLoc.h>

#include <optional>

namespace llvm {
class DICompileUnit;
class Function;
class Module;
} // namespace llvm

namespace weft::reader {

class SpirvModule;

/// Turns OpLine and the DebugLine of NonSemantic.Shader.DebugInfo into line tables, for the compiler's remarks.
/// Debug instructions never make a module fail: one that doesn't parse means no line.
class SourceLines {
public:
  explicit SourceLines(llvm::Module &output) : output(output) {}

  /// Until this is called, every location is empty.
  void enable();

  /// Prepares `function` to hold locations, and returns the one for code that has no line.
  llvm::DebugLoc start(llvm::Function &function);

  /// The location that `instruction` gives to those after it in `function`, if it is one that does so.
  std::optional<llvm::DebugLoc> locationAfter(const SpirvModule &spirv, const Instruction &instruction,
                                              const llvm::Function &function) const;

private:
  llvm::Module &output;
  llvm::DICompileUnit *compileUnit = nullptr;
};

} // namespace weft::reader
