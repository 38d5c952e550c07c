#pragma once

#include <array>
#include <concepts>
#include <cstdint>

namespace weft {

/// Up to three numbers, fastest dimension first. None means "not given".
struct Size {
  constexpr Size() = default;

  template <std::integral... Numbers>
    requires(sizeof...(Numbers) >= 1 && sizeof...(Numbers) <= 3)
  constexpr Size(Numbers... numbers) : values{static_cast<uint64_t>(numbers)...}, dimensions(sizeof...(Numbers)) {}

  std::array<uint64_t, 3> values{};
  unsigned dimensions = 0;
};

/// The work-items of a launch.
struct Range {
  Size global;
  Size local;  ///< The size of a work-group, which need not divide `global`. Without it Weft chooses.
  Size offset; ///< The first global id.
};

} // namespace weft
