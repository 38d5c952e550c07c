#pragma once

#include "reader/Instruction.h"

#include <vector>

namespace llvm {
class Constant;
class GlobalVariable;
} // namespace llvm

namespace weft::reader {

struct Unit;

/// Turns built-in variables into calls.
///
///   %size = OpLoad %uint %SubgroupSize    =>    %size = call i32 @__spirv_BuiltInSubgroupSize()
///
/// Modules also read them through casts, byte offsets and constants. So each is an ordinary global while functions are
/// translated, and afterwards a function that does more than load it whole gets a private copy.
class BuiltinVariables {
public:
  /// The global that stands for `variable`, or null if that is not built in.
  llvm::Constant *find(Unit &unit, const Instruction &variable);

  void replaceWithCalls();

private:
  struct StandIn {
    llvm::GlobalVariable *global;
    BuiltIn builtIn;
    const Instruction *variable;
  };

  std::vector<StandIn> standIns;
};

} // namespace weft::reader
