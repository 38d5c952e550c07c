#include "reader/CallGraph.h"

#include "reader/Limits.h"

#include <llvm/IR/Function.h>

namespace weft::reader {

/// A depth-first search with a stack of its own, since chains of calls can be long.
void CallGraph::check() const {
  struct Frame {
    const llvm::Function *function;
    std::span<const Call> remaining;
    uint64_t size;
  };
  constexpr uint64_t onStack = 0;
  llvm::DenseMap<const llvm::Function *, uint64_t> inlinedSizes;
  std::vector<Frame> stack;
  const auto enter = [&](const llvm::Function *function) {
    if (!inlinedSizes.try_emplace(function, onStack).second) return false;
    const auto *found = calls.find(function);
    stack.push_back(
        {function, found == calls.end() ? std::span<const Call>() : found->second, function->getInstructionCount()});
    return true;
  };

  for (const auto &root : calls) {
    for (enter(root.first); !stack.empty();) {
      Frame &frame = stack.back();
      if (frame.remaining.empty()) {
        inlinedSizes[frame.function] = frame.size;
        stack.pop_back();
        continue;
      }
      const Call &call = frame.remaining.front();
      if (enter(call.callee)) continue;
      if (inlinedSizes[call.callee] == onStack)
        call.instruction->refuse("recursion is not supported, and '" + call.callee->getName().split('.').second +
                                 "' is recursive");
      frame.size += inlinedSizes[call.callee];
      if (frame.size > limits::inlinedInstructions)
        call.instruction->refuse("with its calls inlined, the function has more than " +
                                 llvm::Twine(limits::inlinedInstructions) + " instructions");
      frame.remaining = frame.remaining.subspan(1);
    }
  }
}

} // namespace weft::reader
