#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>

namespace llvm {
class Instruction;
class Use;
class Value;
} // namespace llvm

namespace weft::jit {

/// An address as a pointer that is not indexed from any other, plus a weighted sum of bytes.
struct AddressSum {
  llvm::Value *root;
  llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4> terms;
  llvm::APInt constant{64, 0};
};

/// That of a load or a store.
std::optional<AddressSum> splitAddress(const llvm::Instruction &access);

/// Whether `test` accepts all that is done with `pointer` and with the addresses indexed from it, but for indexing.
bool allUsesThroughIndexing(llvm::Value &pointer, llvm::function_ref<bool(llvm::Use &)> test);

} // namespace weft::jit
