#pragma once

#include "reader/Instruction.h"

#include <vector>

namespace weft::reader {

/// A module's words in the host's byte order, cut into instructions. It knows nothing of what they mean.
class Binary {
public:
  static constexpr size_t headerWords = 5;

  /// `module` is a binary of either byte order, or assembly text. `moduleNumber` is for messages.
  explicit Binary(std::string_view module, uint32_t moduleNumber = 0);
  Binary(const Binary &) = delete;

  std::span<const uint32_t> words() const { return storage; }
  uint32_t generator() const { return storage[2] >> 16; } ///< As numbered in Khronos's registry.
  uint32_t idBound() const { return storage[3]; }

  /// Views that last as long as this object.
  std::vector<Instruction> instructions() const;

  /// Throws an Error for a fault that is no one instruction's.
  [[noreturn]] void fail(const llvm::Twine &message) const;

private:
  void checkHeader() const;

  std::vector<uint32_t> storage;
  uint32_t moduleNumber;
};

} // namespace weft::reader
