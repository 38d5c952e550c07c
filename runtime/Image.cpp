#include "runtime/Image.h"

#include "runtime/Range.h"

namespace weft::runtime {
namespace {

Box packedBox(const abi::Size3 &size, abi::ImageFormat format, Memory texels) {
  if (const size_t bytes = Image::packedBytes(size, format); bytes != texels.size())
    throw Error(Error::Kind::InvalidArgument,
                "the image takes " + std::to_string(bytes) + " bytes, not " + std::to_string(texels.size()));
  const uint64_t rowBytes = size[0] * abi::texelBytes(format);
  return {std::move(texels), {rowBytes, size[1], size[2]}, {rowBytes, rowBytes * size[1]}};
}

} // namespace

size_t Image::packedBytes(const abi::Size3 &size, abi::ImageFormat format) {
  size_t bytes = abi::texelBytes(format);
  if (bytes == 0) throw Error(Error::Kind::InvalidArgument, "an image cannot have this channel order with this type");
  for (const uint64_t extent : size)
    if (extent == 0 || extent > INT32_MAX || __builtin_mul_overflow(bytes, extent, &bytes))
      throw Error(Error::Kind::InvalidArgument, "an image cannot have the size " + toString(size));
  return bytes;
}

Image::Image(const abi::Size3 &size, abi::ImageFormat format, Memory texels)
    : Image(packedBox(size, format, std::move(texels)), format) {}

Image::Image(const Box &texels, abi::ImageFormat format)
    : memory(texels.memory),
      description{.texels = memory.data(),
                  .size = {static_cast<int32_t>(texels.size[0] / abi::texelBytes(format)),
                           static_cast<int32_t>(texels.size[1]), static_cast<int32_t>(texels.size[2])},
                  .pitch = {abi::texelBytes(format), texels.pitches.row, texels.pitches.slice},
                  .format = format} {}

std::optional<Box> Image::region(const abi::Size3 &origin, const abi::Size3 &size) const {
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    const uint64_t extent = description.size[dimension];
    if (size[dimension] == 0 || size[dimension] > extent || origin[dimension] > extent - size[dimension])
      return std::nullopt;
  }
  const auto &[texel, row, slice] = description.pitch;
  return Box::within(memory, {origin[0] * texel, origin[1], origin[2]}, {size[0] * texel, size[1], size[2]},
                     {row, slice});
}

} // namespace weft::runtime
