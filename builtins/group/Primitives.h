#pragma once

#include "builtins/group/Combine.h"

#include <optional>

// The few calls that remain once builtins are lowered. They are all that the compiler knows of work-items and groups.

namespace weft::builtins {

/// What a work-item can ask about itself and its launch. Each is constant while the work-item runs.
enum class State {
  // For each dimension, as i64.
  LocalId,
  GlobalId,
  GroupId,
  GroupStart, ///< The global id of the group's first work-item.
  LocalSize,
  EnqueuedLocalSize,
  GlobalSize,
  GlobalOffset,
  GroupCount,
  // As i64.
  LinearId, ///< Within the group.
  Dimensions,
  Slot,      ///< Which copy of private memory is the work-item's own.
  SlotCount, ///< How many copies there are.
  // As pointers. Local memory ends where private memory starts.
  Host,
  Fault,
  LocalMemory,
  PrivateMemory,
  PrivateMemoryEnd,
};

struct StateRead {
  State state;
  unsigned dimension = 0;

  auto operator<=>(const StateRead &) const = default;
};

llvm::CallInst *readState(llvm::IRBuilderBase &builder, State state, unsigned dimension = 0);
std::optional<StateRead> asStateRead(const llvm::Value *value);

/// The calls in which work-items meet.
enum class Meeting {
  Barrier,         ///< ()
  GroupCombine,    ///< (value, combination): a barrier that also combines the values of the whole group.
  SubGroupCombine, ///< (value, combination): over the active lanes.
  Shuffle,         ///< (value, i32 lane): that lane's value, or some value if the lane is not active.
  Ballot,          ///< (i1): an i32 with a bit for each active lane whose operand is true.
};

llvm::CallInst *meet(llvm::IRBuilderBase &builder, Meeting meeting, llvm::ArrayRef<llvm::Value *> operands = {});
llvm::CallInst *combineAcross(llvm::IRBuilderBase &builder, Meeting meeting, llvm::Value *value, Combination how);

std::optional<Meeting> asMeeting(const llvm::Value *value);
Combination combinationOf(const llvm::Value *combine);

/// True only if the comparison has the value `expected` for all work-items that run together. It may also be false when
/// it has, so code may use it only to choose between two ways of doing the same.
llvm::CallInst *holdsSurely(llvm::IRBuilderBase &builder, llvm::Value *comparison, bool expected);
bool isHoldsSurely(const llvm::Value &value);

/// Whether the whole group meets at `value`.
bool isBarrier(const llvm::Value &value);
bool isSubGroupMeeting(const llvm::Value &value);

} // namespace weft::builtins
