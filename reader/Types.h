#pragma once

#include "abi/ModuleInfo.h"
#include "reader/Instruction.h"

#include <llvm/Support/Alignment.h>

#include <optional>
#include <unordered_map>

namespace llvm {
class Type;
} // namespace llvm

namespace weft::reader {

struct Unit;

/// A SPIR-V type: its form in kernel IR, and what that form forgets.
struct Type {
  llvm::Type *ir = nullptr;
  StorageClass storage = StorageClass::Function; ///< Of a pointer.
  std::optional<Id> pointee;    ///< Of a typed pointer. Translated on demand, so it may lead back here.
  llvm::Align elementAlignment; ///< The most that a load or store assumes.
  uint64_t scalars = 1;
  uint64_t parts = 1; ///< The types that spelling it out would take.
  unsigned depth = 0;
};

/// Translates a module's types as they are asked for.
class Types {
public:
  explicit Types(Unit &unit);

  const Type &get(Id id);
  /// A type that values can have.
  const Type &sized(Id id);
  /// The type of an instruction's result, or of what an OpFunction returns. Void if there is none.
  const Type &result(const Instruction &instruction);

  /// The type of the value with that id.
  const Type &of(Id value);
  /// The type that a pointer of the type `pointer` points to, or null if it is untyped or points to nothing of a size.
  const Type *pointee(const Type &pointer);

  uint64_t bytes(const Type &type) const;

private:
  Type translate(const Instruction &instruction, Id id);
  Type vector(Operands operands);
  Type array(Operands operands);
  Type structure(Operands operands);
  Type image(Operands operands);
  Type leaf(llvm::Type *type) const;

  Unit &unit;
  Type voidType;
  std::unordered_map<uint32_t, Type> translated;
};

/// The type as messages spell it.
std::string describe(const llvm::Type *type);

} // namespace weft::reader
