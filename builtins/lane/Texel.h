#pragma once

// How the texels of each format lie in memory. The format is the same for all lanes, so branches on it stay branches.

#include "abi/Image.h"
#include "builtins/lane/Exponential.h"
#include "builtins/lane/Half.h"
#include "builtins/lane/Logarithm.h"

namespace weft::lane {

/// Four channels, in the order of memory or as red, green, blue and alpha. `Channel` is float or int32_t.
template <class Channel> using Four = Channel __attribute__((ext_vector_type(4)));

template <class Channel> auto forEach(Four<Channel> channels, auto function) {
  using Result = decltype(function(Channel()));
  return Four<Result>{function(channels.x), function(channels.y), function(channels.z), function(channels.w)};
}

/// A texel's bytes, with zeros after them. Memory is read in pieces as wide as a gather takes.
using Words = Four<uint32_t>;

struct Position {
  int32_t x, y, z;
};

inline bool isInside(const abi::Image &image, Position at) {
  const auto isBelow = [](uint32_t index, uint32_t size) { return index < size; };
  return allOf(isBelow(at.x, image.size[0]), isBelow(at.y, image.size[1]), isBelow(at.z, image.size[2]));
}

/// One texel in memory. Its size is a constant at each access, so that a row of texels shows as contiguous.
class Texel {
public:
  Texel(const abi::Image &image, Position at)
      : row(static_cast<char *>(image.texels) + at.y * image.pitch[1] + at.z * image.pitch[2]), x(at.x),
        bytes(image.pitch[0]) {}

  Words load() const {
    if (bytes == 4) return {piece<uint32_t, 1>(0), 0, 0, 0};
    if (bytes == 16)
      return {piece<uint32_t, 4>(0), piece<uint32_t, 4>(1), piece<uint32_t, 4>(2), piece<uint32_t, 4>(3)};
    if (bytes == 8) return {piece<uint32_t, 2>(0), piece<uint32_t, 2>(1), 0, 0};
    return {bytes == 2 ? uint32_t(piece<uint16_t, 1>(0)) : piece<uint8_t, 1>(0), 0, 0, 0};
  }

  void store(Words words) const {
    if (bytes == 4)
      storePieces<uint32_t, 1>(words);
    else if (bytes == 16)
      storePieces<uint32_t, 4>(words);
    else if (bytes == 8)
      storePieces<uint32_t, 2>(words);
    else if (bytes == 2)
      storePieces<uint16_t, 1>(words);
    else
      storePieces<uint8_t, 1>(words);
  }

private:
  template <class Piece, int Count> char *address(int index) const { return row + (x * Count + index) * sizeof(Piece); }

  template <class Piece, int Count> Piece piece(int index) const {
    Piece value;
    __builtin_memcpy(&value, address<Piece, Count>(index), sizeof value);
    return value;
  }

  template <class Piece, int Count> void storePieces(Words words) const {
    for (int index = 0; index < Count; ++index) {
      const auto value = static_cast<Piece>(words[index]);
      __builtin_memcpy(address<Piece, Count>(index), &value, sizeof value);
    }
  }

  char *row;
  int64_t x;
  uint64_t bytes;
};

/// Channels that each fill a `Stored`.
template <class Stored> struct Plain {
  static constexpr int bits = 8 * sizeof(Stored), perWord = 32 / bits;
  static constexpr int32_t highest = std::numeric_limits<Stored>::max();

  static Four<int32_t> unpack(Words words) {
    const auto channel = [&](int index) {
      const uint32_t atTop = words[index / perWord] << (32 - bits - index % perWord * bits);
      return std::is_signed_v<Stored> ? int32_t(atTop) >> (32 - bits) : int32_t(atTop >> (32 - bits));
    };
    return {channel(0), channel(1), channel(2), channel(3)};
  }

  static Words pack(Four<int32_t> channels) {
    Words words = 0;
    for (int index = 0; index < 4; ++index)
      words[index / perWord] |= (channels[index] & ((1U << bits) - 1)) << index % perWord * bits;
    return words;
  }
};

template <class Stored> struct Saturated {
  static Four<int32_t> unpack(Words words) { return Plain<Stored>::unpack(words); }

  static Words pack(Four<int32_t> channels) {
    constexpr int32_t highest = Plain<Stored>::highest;
    return Plain<Stored>::pack(forEach(channels, [](int32_t value) -> int32_t {
      return std::is_signed_v<Stored> ? clamp(value, -highest - 1, highest) : minimum<uint32_t>(value, highest);
    }));
  }
};

/// `Highest` stands for 1.
template <int32_t Highest> float normalized(int32_t value) {
  static_assert(Highest * (1.0F / Highest) == 1);
  return float(value) * (1.0F / Highest);
}

template <int32_t Highest> int32_t quantized(float value, float lowest = 0) {
  return static_cast<int32_t>(roundEven(clamp(select(isNan(value), 0.0F, value), lowest, 1) * Highest));
}

template <class Stored> struct Normalized {
  static Four<float> unpack(Words words) {
    return forEach(Plain<Stored>::unpack(words), [](int32_t stored) {
      return normalized<Plain<Stored>::highest>(maximum(-Plain<Stored>::highest, stored));
    });
  }

  static Words pack(Four<float> channels) {
    return Plain<Stored>::pack(forEach(
        channels, [](float value) { return quantized<Plain<Stored>::highest>(value, -std::is_signed_v<Stored>); }));
  }
};

/// Red, green and blue in one integer, with blue lowest.
template <int OuterBits, int GreenBits> struct Packed {
  static constexpr int32_t outer = (1 << OuterBits) - 1, green = (1 << GreenBits) - 1;

  static Four<float> unpack(Words words) {
    return {normalized<outer>(words.x >> (OuterBits + GreenBits) & outer),
            normalized<green>(words.x >> OuterBits & green), normalized<outer>(words.x & outer), 0};
  }

  static Words pack(Four<float> channels) {
    const int32_t redAndGreen = quantized<outer>(channels.x) << GreenBits | quantized<green>(channels.y);
    return {uint32_t(redAndGreen << OuterBits | quantized<outer>(channels.z)), 0, 0, 0};
  }
};

struct Halves {
  static Four<float> unpack(Words words) { return forEach(Plain<uint16_t>::unpack(words), fromHalf); }
  static Words pack(Four<float> channels) {
    return Plain<uint16_t>::pack(forEach(channels, [](float value) -> int32_t { return toHalf(value); }));
  }
};

template <class Channel> struct WholeWords {
  static Four<Channel> unpack(Words words) { return __builtin_bit_cast(Four<Channel>, words); }
  static Words pack(Four<Channel> channels) { return __builtin_bit_cast(Words, channels); }
};

/// Calls `action` with the encoding of a channel type. OpenCL leaves open what happens if the type holds another kind
/// of number than `Channel`.
template <class Channel> auto withEncoding(abi::ChannelType type, auto action) {
  using enum abi::ChannelType;
  if constexpr (isFloat<Channel>) {
    switch (type) {
    case UnormInt8: return action(Normalized<uint8_t>());
    case UnormInt16: return action(Normalized<uint16_t>());
    case SnormInt8: return action(Normalized<int8_t>());
    case SnormInt16: return action(Normalized<int16_t>());
    case UnormShort565: return action(Packed<5, 6>());
    case UnormShort555: return action(Packed<5, 5>());
    case UnormInt101010: return action(Packed<10, 10>());
    case HalfFloat: return action(Halves());
    default: break;
    }
  } else {
    switch (type) {
    case UnormInt8: // spirv-run gives arrays of these a normalized type, not knowing how a kernel will read them.
    case UnsignedInt8: return action(Saturated<uint8_t>());
    case UnormInt16:
    case UnsignedInt16: return action(Saturated<uint16_t>());
    case SignedInt8: return action(Saturated<int8_t>());
    case SignedInt16: return action(Saturated<int16_t>());
    default: break;
    }
  }
  return action(WholeWords<Channel>());
}

inline bool isSrgb(abi::ChannelOrder order) {
  return order == abi::ChannelOrder::SRGBA || order == abi::ChannelOrder::SBGRA;
}

inline float raise(float base, float exponent) { return exp2With(exponent * log2(base), Coefficients<float>::exp2); }

inline float fromSrgb(float value) {
  return select(value <= 0.04045F, value * (1 / 12.92F), raise(mulAdd(value - 1, 1 / 1.055F, 1), 2.4F));
}

inline float toSrgb(float value) {
  return select(value < 0.0031308F, value * 12.92F, mulAdd(raise(value, 1 / 2.4F), 1.055F, -0.055F));
}

/// In the order of memory. Outside the image all are zero, which `toColor` makes the border color.
template <class Channel> Four<Channel> readChannels(const abi::Image &image, Position at) {
  Words words = 0;
  if (isInside(image, at)) words = Texel(image, at).load();
  Four<Channel> channels =
      withEncoding<Channel>(image.format.type, [&](auto encoding) { return encoding.unpack(words); });
  if constexpr (isFloat<Channel>)
    if (isSrgb(image.format.order))
      channels = {fromSrgb(channels.x), fromSrgb(channels.y), fromSrgb(channels.z), channels.w};
  return channels;
}

/// Outside the image nothing is written.
template <class Channel> void writeChannels(const abi::Image &image, Position at, Four<Channel> channels) {
  if constexpr (isFloat<Channel>)
    if (isSrgb(image.format.order)) channels = {toSrgb(channels.x), toSrgb(channels.y), toSrgb(channels.z), channels.w};
  const Words words = withEncoding<Channel>(image.format.type, [&](auto encoding) { return encoding.pack(channels); });
  if (isInside(image, at)) Texel(image, at).store(words);
}

template <class Channel> Four<Channel> toColor(abi::ChannelOrder order, Four<Channel> stored) {
  using enum abi::ChannelOrder;
  switch (order) {
  case RGBA:
  case SRGBA: return stored;
  case BGRA:
  case SBGRA: return stored.zyxw;
  case ARGB: return stored.yzwx;
  case ABGR: return stored.wzyx;
  case A: return {0, 0, 0, stored.x};
  case RA: return {stored.x, 0, 0, stored.y};
  case Intensity: return stored.xxxx;
  case Luminance: return {stored.x, stored.x, stored.x, 1};
  default: return {stored.x, stored.y, stored.z, 1}; // The channels that a texel lacks were read as zeros.
  }
}

template <class Channel> Four<Channel> fromColor(abi::ChannelOrder order, Four<Channel> color) {
  using enum abi::ChannelOrder;
  switch (order) {
  case BGRA:
  case SBGRA: return color.zyxw;
  case ARGB:
  case A: return color.wxyz;
  case ABGR: return color.wzyx;
  case RA: return color.xwyz;
  default: return color;
  }
}

} // namespace weft::lane
