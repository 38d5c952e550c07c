#pragma once

#include "abi/Check.h"
#include "abi/ModuleInfo.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace weft::jit {

/// Where a pointer comes from, as values that the code has wherever it has the pointer.
struct Origin {
  llvm::Value *variable; ///< An i32: the index in abi::CheckTable::variables, or unknownVariable.
  llvm::Value *start;    ///< The variable's address, or else the earliest form of the pointer.
};

/// Follows pointers back through indexing, phis and selects. An access is judged by the variable that it starts from,
/// so one that lands in a neighbour is found too.
class Origins {
public:
  /// Enters the kernel's parameters and variables in the table. Comes before anything else is added to the kernel.
  Origins(llvm::Function &kernel, const abi::KernelInfo &info, abi::CheckTable &table);

  Origin of(llvm::Value *pointer);

  /// Notes in the table that whatever `origin` may be is written.
  void noteWrite(const Origin &origin);

  /// If some origin was unknown, makes the code declare the variables whose addresses get away.
  void declareEscapedVariables();

private:
  void addVariable(llvm::Value &variable, abi::CheckVariable description);
  Origin find(llvm::Value *pointer);

  llvm::Function &kernel;
  abi::CheckTable &table;
  llvm::DenseMap<llvm::Value *, Origin> known;
  llvm::MapVector<llvm::Value *, uint32_t> escaped;
  llvm::SmallPtrSet<llvm::Value *, 16> written;
  bool hasUnknown = false;
};

} // namespace weft::jit
