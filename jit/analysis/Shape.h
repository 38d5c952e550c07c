#pragma once

#include "jit/analysis/Tile.h"

#include <optional>

namespace weft::jit {

/// How a value changes over a tile, along each axis: not at all (uniform), by a constant stride from one work-item to
/// the next (linear), or in some other way (varying). Strides wrap as the value does, and are in bytes for a pointer.
///
/// It speaks of the active lanes. For the others a linear value has whatever continues the line.
struct Shape {
  std::array<bool, 2> varies{};
  /// 0 if uniform, empty if varying. That for Y is of the rows' first lanes.
  std::array<std::optional<int64_t>, 2> stride{0, 0};
  /// The stride along X holds only under a condition that has to be tested where it is used.
  bool conditional = false;

  /// This instruction keeps its operand's line only if nothing wraps, or crosses a bound, within the tile.
  std::array<bool, 2> assumed{};
  /// This is a `zext` of what is never negative in an active lane, but may be in the first.
  bool extendsSign = false;
  /// This compares lines of 64-bit integers that in active lanes are small, so their low halves decide.
  bool comparesHalves = false;
  /// This compares parallel lines whose active lanes are small, so their distance decides, also in the other lanes.
  bool comparesDistance = false;

  bool isUniform() const { return !varies[X] && !varies[Y]; }
  /// Whether each row's first lane, and the stride, stand for the whole row.
  bool hasScalarForm() const { return stride[X].has_value(); }
  bool isLinear() const { return hasScalarForm() && !conditional; }

  static Shape varying(bool alongX, bool alongY) {
    Shape shape{.varies = {alongX, alongY}};
    for (const Axis axis : axes)
      if (shape.varies[axis]) shape.stride[axis].reset();
    return shape;
  }

  bool operator==(const Shape &) const = default;
};

} // namespace weft::jit
