#pragma once

#include <array>
#include <cstdint>

namespace weft::jit {

/// A tile's two directions. They are dimensions 0 and 1 of the range, or the linear id and nothing.
enum Axis { X, Y };
inline constexpr std::array axes = {X, Y};

/// The work-items that run together: `rows` rows, each of `columns` native vectors with `lanes` lanes.
struct Tile {
  unsigned lanes = 1;
  unsigned columns = 1;
  unsigned rows = 1;

  /// What holds for most tiles may be assumed, since it is tested first and other code runs the rest.
  bool speculative = false;
  /// Whether a group is larger than the tile, so that a test of the local id can be the same all over a tile.
  std::array<bool, 2> repeats{};
  /// From one row's private memory slots to the next row's.
  uint64_t slotPitch = 0;

  unsigned width() const { return lanes * columns; }
  unsigned extent(Axis axis) const { return axis == X ? width() : rows; }
  unsigned parts() const { return columns * rows; }
  unsigned items() const { return lanes * parts(); }
};

/// One native vector of a tile.
struct Part {
  unsigned row = 0;
  unsigned column = 0;
};

} // namespace weft::jit
