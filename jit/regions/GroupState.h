#pragma once

#include "abi/ModuleInfo.h"
#include "builtins/group/Primitives.h"
#include "jit/Structured.h"
#include "jit/Variant.h"
#include "jit/regions/Scratch.h"

#include <map>

namespace weft::jit {

/// What the arguments and the states of a kernel are in its group function, which is an abi::Entry.
class GroupState {
public:
  /// Reads what a whole launch shares. `slots` is the number of slots, or 0 for one for each work-item of a group.
  GroupState(llvm::IRBuilderBase &builder, const llvm::Function &kernel, const abi::KernelInfo &info,
             const Variant &variant, const Scratch &scratch, unsigned slots);

  /// Emits the loop over the groups that the function was called for.
  void forEachGroup(llvm::function_ref<void()> body);

  /// Moves to a work-item, by its local id. With `linear`, that is the linear id and two zeros.
  void setItem(const std::array<llvm::Value *, 3> &id, bool linear);

  llvm::Value *get(builtins::State state, unsigned dimension = 0) const { return states.at({state, dimension}); }
  llvm::Value *argument(unsigned index) const { return arguments[index]; }
  /// What an argument or a read of state in a region stands for.
  llvm::Value *resolve(llvm::Value *value) const;
  /// The work-items of the current group.
  llvm::Value *itemCount() const;
  llvm::Value *spare() const;

private:
  void set(builtins::State state, unsigned dimension, llvm::Value *value);
  llvm::Value *readLaunch(size_t offset, llvm::Type *type) const;
  void readSizes();
  void layOutScratch(const Scratch &scratch);
  void readArguments(const llvm::Function &kernel, const abi::KernelInfo &info, const Scratch &scratch);

  llvm::IRBuilderBase &builder;
  llvm::Function &function;
  const Variant &variant;
  unsigned slots;
  Values arguments;
  std::map<builtins::StateRead, llvm::Value *> states;
};

} // namespace weft::jit
