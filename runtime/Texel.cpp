#include "runtime/Texel.h"

#include "runtime/Processor.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <string_view>

namespace weft::runtime {
namespace {

using enum abi::ChannelType;
using Order = abi::ChannelOrder;

/// The color's components in the order of their addresses.
std::string_view storedComponents(Order order) {
  switch (order) {
  case Order::R:
  case Order::Intensity:
  case Order::Luminance:
  case Order::Depth: return "r";
  case Order::A: return "a";
  case Order::RG: return "rg";
  case Order::RA: return "ra";
  case Order::RGB: return "rgb";
  case Order::BGRA:
  case Order::SBGRA: return "bgra";
  case Order::ARGB: return "argb";
  case Order::ABGR: return "abgr";
  case Order::RGBA:
  case Order::SRGBA: break;
  }
  return "rgba";
}

uint32_t quantize(float value, float lowest, float scale) {
  return std::isnan(value) ? 0 : std::lrint(std::clamp(value, lowest, 1.0F) * scale);
}

float toSrgb(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

template <class Narrow, class Wide> uint32_t saturate(Wide value) {
  return std::clamp<Wide>(value, std::numeric_limits<Narrow>::min(), std::numeric_limits<Narrow>::max());
}

/// The channel's bits, at the low end.
uint32_t encodeChannel(abi::ChannelType type, char component, uint32_t bits) {
  const auto real = std::bit_cast<float>(bits);
  switch (type) {
  case SnormInt8: return quantize(real, -1, INT8_MAX);
  case SnormInt16: return quantize(real, -1, INT16_MAX);
  case UnormInt8: return quantize(real, 0, UINT8_MAX);
  case UnormInt16: return quantize(real, 0, UINT16_MAX);
  case UnormShort565: return quantize(real, 0, component == 'g' ? 63 : 31);
  case UnormShort555: return quantize(real, 0, 31);
  case UnormInt101010: return quantize(real, 0, 1023);
  case SignedInt8: return saturate<int8_t, int32_t>(bits);
  case SignedInt16: return saturate<int16_t, int32_t>(bits);
  case UnsignedInt8: return saturate<uint8_t>(bits);
  case UnsignedInt16: return saturate<uint16_t>(bits);
  case HalfFloat: return std::bit_cast<uint16_t>(static_cast<_Float16>(real));
  case SignedInt32:
  case UnsignedInt32:
  case Float: break;
  }
  return bits;
}

unsigned packedWidth(abi::ChannelType type, char component) {
  return type == UnormInt101010 ? 10 : 5 + (type == UnormShort565 && component == 'g');
}

} // namespace

Pattern encodeTexel(abi::ImageFormat format, const void *color) {
  const DefaultFloatingPoint floatingPoint;
  const bool isSrgb = format.order == Order::SRGBA || format.order == Order::SBGRA;
  const unsigned channelBytes = abi::channelBytes(format.type);
  std::array<std::byte, 16> texel{};
  std::byte *next = texel.data();
  uint32_t packed = 0;
  for (const char component : storedComponents(format.order)) {
    uint32_t bits = 0;
    std::memcpy(&bits, static_cast<const char *>(color) + sizeof bits * std::string_view("rgba").find(component),
                sizeof bits);
    if (isSrgb && component != 'a') bits = std::bit_cast<uint32_t>(toSrgb(std::bit_cast<float>(bits)));
    const uint32_t channel = encodeChannel(format.type, component, bits);
    if (abi::isPacked(format.type)) {
      packed = packed << packedWidth(format.type, component) | channel;
      std::memcpy(texel.data(), &packed, channelBytes);
    } else {
      std::memcpy(next, &channel, channelBytes);
      next += channelBytes;
    }
  }
  return Pattern(std::span(texel).first(abi::texelBytes(format)));
}

} // namespace weft::runtime
