#include "runtime/Image.h"

#include "runtime/Range.h"

namespace weft::runtime {

size_t Image::packedBytes(const abi::Size3 &size, abi::ImageFormat format) {
  size_t bytes = abi::texelBytes(format);
  if (bytes == 0) throw Error(Error::Kind::InvalidArgument, "an image cannot have this channel order with this type");
  for (const uint64_t extent : size)
    if (extent == 0 || extent > INT32_MAX || __builtin_mul_overflow(bytes, extent, &bytes))
      throw Error(Error::Kind::InvalidArgument, "an image cannot have the size " + toString(size));
  return bytes;
}

Image::Image(const abi::Size3 &size, abi::ImageFormat format, Memory texels)
    : memory(std::move(texels)), description{.texels = memory.data(), .format = format} {
  if (const size_t bytes = packedBytes(size, format); bytes != memory.size())
    throw Error(Error::Kind::InvalidArgument,
                "the image takes " + std::to_string(bytes) + " bytes, not " + std::to_string(memory.size()));
  uint64_t pitch = abi::texelBytes(format);
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    description.size[dimension] = static_cast<int32_t>(size[dimension]);
    description.pitch[dimension] = pitch;
    pitch *= size[dimension];
  }
}

} // namespace weft::runtime
