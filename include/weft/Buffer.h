#pragma once

#include "weft/Error.h"

#include <memory>
#include <ranges>
#include <span>

namespace weft {

namespace runtime {
class Memory;
}

/// A `std::vector`, `std::array`, `std::span` or the like, whose elements a kernel can use where they are.
template <class Container>
concept Contiguous = std::ranges::contiguous_range<Container> && std::ranges::sized_range<Container> &&
                     std::is_trivially_copyable_v<std::ranges::range_value_t<Container>>;

/// Memory that is aligned and paged as suits kernels best. Copies of a Buffer share it, and launches keep it alive.
/// The host may use it whenever no launch does.
class WEFT_API Buffer {
public:
  /// Zeroed.
  explicit Buffer(size_t bytes);

  template <Contiguous Container> static Buffer copyOf(const Container &contents) {
    return copyOf(std::as_bytes(std::span(contents)));
  }
  static Buffer copyOf(std::span<const std::byte> contents);

  std::span<std::byte> bytes() const;

  template <class Element> std::span<Element> as() const {
    return {reinterpret_cast<Element *>(bytes().data()), bytes().size() / sizeof(Element)};
  }

  /// A part of the same memory.
  Buffer slice(size_t offset, size_t count) const;

private:
  friend class Kernel;

  explicit Buffer(const runtime::Memory &memory);

  std::shared_ptr<const runtime::Memory> memory;
};

} // namespace weft
