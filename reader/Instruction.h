#pragma once

#include "reader/Grammar.h"

#include <llvm/ADT/Twine.h>

namespace weft::reader {

struct Instruction;

/// An id as an operand. It remembers the instruction that holds it, which is at fault if it names the wrong thing.
struct Id {
  uint32_t number;
  const Instruction *user;

  /// Throws an Error that reads "word 40 (OpLoad): %7 <complaint>".
  [[noreturn]] void fail(const llvm::Twine &complaint) const;
};

/// Reads an instruction's operands in order. Reading past the last one is an Error.
class Operands {
public:
  Operands(const Instruction &instruction, std::span<const uint32_t> words) : owner(&instruction), rest(words) {}

  const Instruction &instruction() const { return *owner; }
  bool empty() const { return rest.empty(); }

  std::span<const uint32_t> words(size_t count);
  uint32_t literal() { return words(1).front(); }
  template <class Enumeration> Enumeration enumerant() { return static_cast<Enumeration>(literal()); }
  Id id() { return {literal(), owner}; }
  std::string_view string();

private:
  const Instruction *owner;
  std::span<const uint32_t> rest;
};

/// A view of one instruction's words.
struct Instruction {
  Op op;
  const InstructionGrammar *grammar; ///< Null if the opcode is unknown.
  std::span<const uint32_t> words;   ///< Those after the result.
  uint32_t typeNumber = 0;
  uint32_t resultNumber = 0; ///< 0 if there is no result.
  uint32_t offset = 0;       ///< In words, from the start of the module.
  uint32_t moduleNumber = 0; ///< From 1, or 0 if the module is the only one.
  bool inFunction = false;

  Id type() const { return {typeNumber, this}; }
  Id result() const { return {resultNumber, this}; }
  Operands operands() const { return {*this, words}; }
  std::string name() const;
  std::string position() const; ///< Like "word 40 (OpLoad)".

  /// Throws an Error, with this instruction's offset and name, that says the module is damaged.
  [[noreturn]] void fail(const llvm::Twine &message) const;
  void require(bool condition, const llvm::Twine &message) const {
    if (!condition) fail(message);
  }

  /// The same for a module that is well formed, but needs what Weft doesn't do.
  [[noreturn]] void refuse(const llvm::Twine &message) const;
  /// Refuses this instruction for its opcode, and names the feature that it belongs to.
  [[noreturn]] void refuseOpcode() const;
};

} // namespace weft::reader
