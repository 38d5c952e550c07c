#include "weft/Image.h"

#include "runtime/Image.h"
#include "runtime/api/Types.h"

namespace weft {
namespace {

static_assert(int(ImageFormat::Order::ABGR) == int(abi::ChannelOrder::ABGR));
static_assert(int(ImageFormat::Channel::Float) == int(abi::ChannelType::Float));

abi::ImageFormat convert(ImageFormat format) {
  return {static_cast<abi::ChannelOrder>(format.order), static_cast<abi::ChannelType>(format.channel)};
}

} // namespace

Image::Image(Size size, ImageFormat format) {
  const abi::Size3 extents = api::padded(size, 1);
  const size_t bytes = runtime::Image::packedBytes(extents, convert(format));
  image = std::make_shared<runtime::Image>(extents, convert(format), runtime::Memory::allocate(bytes));
}

Image::Image(Size size, ImageFormat format, std::span<std::byte> texels)
    : image(std::make_shared<runtime::Image>(api::padded(size, 1), convert(format),
                                             runtime::Memory::borrow(texels.data(), texels.size()))) {}

std::span<std::byte> Image::bytes() const { return {image->texels().data(), image->texels().size()}; }

} // namespace weft
