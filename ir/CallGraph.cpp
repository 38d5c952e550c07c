#include "ir/CallGraph.h"

#include "ir/Limits.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::ir {

/// A depth-first search with a stack of its own, since chains of calls can be long.
std::optional<BadCall> findBadCall(const Module &module) {
  struct Frame {
    const Function *function;
    const_inst_iterator next;
    uint64_t size;
  };
  constexpr uint64_t onStack = 0;
  DenseMap<const Function *, uint64_t> inlinedSizes;
  std::vector<Frame> stack;
  const auto enter = [&](const Function *function) {
    if (!inlinedSizes.try_emplace(function, onStack).second) return false;
    stack.push_back({function, inst_begin(function), function->getInstructionCount()});
    return true;
  };

  for (const Function &root : module) {
    for (enter(&root); !stack.empty();) {
      Frame &frame = stack.back();
      if (frame.next == inst_end(frame.function)) {
        inlinedSizes[frame.function] = frame.size;
        stack.pop_back();
        continue;
      }
      const auto *call = dyn_cast<CallBase>(&*frame.next);
      if (const Function *callee = call ? call->getCalledFunction() : nullptr; callee && !callee->isDeclaration()) {
        if (enter(callee)) continue;
        if (inlinedSizes[callee] == onStack)
          return BadCall{call, "recursion is not supported, and '" + callee->getName().split('.').second.str() +
                                   "' is recursive"};
        frame.size += inlinedSizes[callee];
        if (frame.size > limits::inlinedInstructions)
          return BadCall{call, "with its calls inlined, the function has more than " +
                                   std::to_string(limits::inlinedInstructions) + " instructions"};
      }
      ++frame.next;
    }
  }
  return std::nullopt;
}

} // namespace weft::ir
