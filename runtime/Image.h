#pragma once

#include "abi/Image.h"
#include "runtime/Transfer.h"

namespace weft::runtime {

/// Texels, and the descriptor through which kernels reach them.
class Image {
public:
  /// The bytes that an image takes with no gaps between rows. Throws an Error if there can be no such image.
  static size_t packedBytes(const abi::Size3 &size, abi::ImageFormat format);

  /// Throws an Error unless `texels` has packedBytes.
  Image(const abi::Size3 &size, abi::ImageFormat format, Memory texels);

  /// For rows and slices that may have gaps. A row holds whole texels, and packedBytes accepts the size.
  Image(const Box &texels, abi::ImageFormat format);

  /// The texels of a region, if it is not empty and the image contains it.
  std::optional<Box> region(const abi::Size3 &origin, const abi::Size3 &size) const;

  const Memory &texels() const { return memory; }
  const abi::Image &descriptor() const { return description; }

private:
  Memory memory;
  abi::Image description;
};

} // namespace weft::runtime
