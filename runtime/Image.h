#pragma once

#include "abi/Image.h"
#include "abi/Launch.h"
#include "runtime/Memory.h"

namespace weft::runtime {

/// Texels, and the descriptor through which kernels reach them.
class Image {
public:
  /// The bytes that an image takes with no gaps between rows. Throws an Error if there can be no such image.
  static size_t packedBytes(const abi::Size3 &size, abi::ImageFormat format);

  /// Throws an Error unless `texels` has packedBytes.
  Image(const abi::Size3 &size, abi::ImageFormat format, Memory texels);

  const Memory &texels() const { return memory; }
  const abi::Image &descriptor() const { return description; }

private:
  Memory memory;
  abi::Image description;
};

} // namespace weft::runtime
