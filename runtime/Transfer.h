#pragma once

#include "abi/Launch.h"
#include "runtime/Memory.h"

#include <optional>
#include <span>

namespace weft::runtime {

struct Leader;

/// Slices of rows of bytes, at rising addresses: a rectangle of a buffer, a region of an image, or one plain row.
struct Box {
  /// The bytes from a row to the next, and from a slice to the next.
  struct Pitches {
    uint64_t row = 0;
    uint64_t slice = 0;
  };

  static Box ofRow(Memory memory) {
    const abi::Size3 size{memory.size(), 1, 1};
    return {std::move(memory), size};
  }

  /// The box at `origin`, if `whole` contains it. No extent is zero.
  static std::optional<Box> within(const Memory &whole, const abi::Size3 &origin, const abi::Size3 &size,
                                   Pitches pitches);

  /// Rows are counted through all slices.
  std::byte *row(uint64_t index) const {
    return memory.data() + index / size[1] * pitches.slice + index % size[1] * pitches.row;
  }

  /// Whether they share a byte. Boxes that are only interleaved don't.
  bool overlaps(const Box &other) const;

  Memory memory;   ///< From the first byte to the last.
  abi::Size3 size; ///< The bytes in a row, the rows in a slice, and the slices.
  Pitches pitches;
};

/// What a fill repeats: a power of two of bytes.
class Pattern {
public:
  static constexpr size_t mostBytes = abi::maxAlignment;

  explicit Pattern(std::span<const std::byte> bytes);

  /// `count` is a multiple of the pattern's size.
  void fill(std::byte *target, size_t count) const;

private:
  std::array<std::byte, mostBytes> repeated;
  bool isOneByte;
};

/// Both use as many of the leader's threads as the size is worth. The two boxes of a copy have the same size.
void runCopy(const Box &target, const Box &source, Leader &leader);
void runFill(const Box &target, const Pattern &pattern, Leader &leader);

} // namespace weft::runtime
