#pragma once

#include <optional>
#include <string>

namespace llvm {
class CallBase;
class Module;
} // namespace llvm

namespace weft::ir {

struct BadCall {
  const llvm::CallBase *call;
  std::string reason;
};

/// Finds a direct call that the compiler could not inline: one that recurses, or with which calls multiply beyond
/// limits::inlinedInstructions.
std::optional<BadCall> findBadCall(const llvm::Module &module);

} // namespace weft::ir
