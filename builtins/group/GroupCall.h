#pragma once

#include "abi/MemoryModel.h"
#include "builtins/Call.h"
#include "builtins/group/Primitives.h"

#include <span>

namespace weft::builtins {

/// A call of a builtin that concerns more than one work-item.
class GroupCall : public Call {
public:
  GroupCall(llvm::CallInst &original, std::string_view signature, abi::CpuLevel cpu, unsigned subGroupSize)
      : Call(original, {}, signature, cpu), subGroupSize(subGroupSize) {}

  const unsigned subGroupSize;
  /// Set before lowering, for a builtin that takes one. On a CPU, all scopes come down to a group or a sub-group.
  abi::Scope scope = abi::SubGroupScope;

  llvm::Value *state(State which, unsigned dimension = 0) { return readState(*this, which, dimension); }
  /// The product of a state's three dimensions.
  llvm::Value *volume(State which) { return CreateMul(CreateMul(state(which, 0), state(which, 1)), state(which, 2)); }

  // These are i32.
  llvm::Value *lane() { return CreateAnd(CreateTrunc(state(State::LinearId), getInt32Ty()), subGroupSize - 1); }
  llvm::Value *index(unsigned operand) { return CreateZExtOrTrunc(operands[operand], getInt32Ty()); }
  llvm::Value *ballot(llvm::Value *condition) { return meet(*this, Meeting::Ballot, {condition}); }
  /// The work-items in this sub-group, which for a group's last may be fewer than subGroupSize.
  llvm::Value *subGroupItems();

  /// Each takes a scalar or a vector.
  llvm::Value *shuffle(llvm::Value *value, llvm::Value *sourceLane);
  llvm::Value *combineInScope(llvm::Value *value, Combination how);
  /// A ballot's 32 bits as SPIR-V's vector of four.
  llvm::Value *toMask(llvm::Value *ballotBits);
};

struct GroupBuiltin {
  std::string_view name;
  std::string_view signature;
  llvm::Value *(*lower)(GroupCall &call);
  bool takesScope = false; ///< As its first operand.
};

std::span<const GroupBuiltin> builtInVariables();
std::span<const GroupBuiltin> reductionBuiltins();
std::span<const GroupBuiltin> subGroupBuiltins();
std::span<const GroupBuiltin> synchronizationBuiltins();

} // namespace weft::builtins
