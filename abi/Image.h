#pragma once

#include <cstdint>

namespace weft::abi {

/// SPIR-V's values. OpenCL's `cl_channel_order` is 0x10B0 more.
enum class ChannelOrder : uint32_t {
  R = 0,
  A = 1,
  RG = 2,
  RA = 3,
  RGB = 4, ///< Only with the packed channel types.
  RGBA = 5,
  BGRA = 6,
  ARGB = 7,
  Intensity = 8,
  Luminance = 9,
  Depth = 13,
  SRGBA = 17,
  SBGRA = 18,
  ABGR = 19,
};

/// SPIR-V's values. OpenCL's `cl_channel_type` is 0x10D0 more.
enum class ChannelType : uint32_t {
  SnormInt8,
  SnormInt16,
  UnormInt8,
  UnormInt16,
  UnormShort565,
  UnormShort555,
  UnormInt101010,
  SignedInt8,
  SignedInt16,
  SignedInt32,
  UnsignedInt8,
  UnsignedInt16,
  UnsignedInt32,
  HalfFloat,
  Float,
};

struct ImageFormat {
  ChannelOrder order;
  ChannelType type;

  bool operator==(const ImageFormat &) const = default;
};

/// All channels share one integer.
constexpr bool isPacked(ChannelType type) {
  return type >= ChannelType::UnormShort565 && type <= ChannelType::UnormInt101010;
}

/// The size of one channel or, for a packed type, of all together. 0 for a value that names no type.
constexpr unsigned channelBytes(ChannelType type) {
  using enum ChannelType;
  switch (type) {
  case SnormInt8:
  case UnormInt8:
  case SignedInt8:
  case UnsignedInt8: return 1;
  case SnormInt16:
  case UnormInt16:
  case UnormShort565:
  case UnormShort555:
  case SignedInt16:
  case UnsignedInt16:
  case HalfFloat: return 2;
  case UnormInt101010:
  case SignedInt32:
  case UnsignedInt32:
  case Float: return 4;
  }
  return 0;
}

/// The size of one texel, or 0 for a format that kernels cannot read and write.
constexpr unsigned texelBytes(ImageFormat format) {
  using enum ChannelOrder;
  const unsigned bytes = channelBytes(format.type);
  if (isPacked(format.type)) return format.order == RGB ? bytes : 0;
  const bool isReal = format.type < ChannelType::SignedInt8 || format.type > ChannelType::UnsignedInt32;
  switch (format.order) {
  case R:
  case A: return bytes;
  case RG:
  case RA: return 2 * bytes;
  case RGBA: return 4 * bytes;
  case BGRA:
  case ARGB:
  case ABGR: return bytes == 1 ? 4 : 0;
  case Intensity:
  case Luminance: return isReal ? bytes : 0;
  case Depth: return format.type == ChannelType::UnormInt16 || format.type == ChannelType::Float ? bytes : 0;
  case SRGBA:
  case SBGRA: return format.type == ChannelType::UnormInt8 ? 4 : 0;
  case RGB: break;
  }
  return 0;
}

/// What an image argument points to. It does not change while a kernel runs.
///
/// An array's layers are the dimension after its last: `size[1]` of a 1D array, `size[2]` of a 2D array.
struct Image {
  void *texels;       ///< Needs no alignment.
  int32_t size[3];    ///< In texels; 1 in unused dimensions.
  uint64_t pitch[3];  ///< The bytes from a texel to the next in each dimension. The first is texelBytes(format).
  ImageFormat format; ///< One whose texelBytes is not 0.
};

/// SPIR-V's values. OpenCL's `cl_addressing_mode` is 0x1130 more.
enum class AddressingMode : uint32_t { None, ClampToEdge, Clamp, Repeat, MirroredRepeat };

/// SPIR-V's values. OpenCL's `cl_filter_mode` is 0x1140 more.
enum class FilterMode : uint32_t { Nearest, Linear };

struct Sampler {
  bool normalizedCoordinates = false;
  AddressingMode addressing = AddressingMode::None;
  FilterMode filter = FilterMode::Nearest;

  /// What the argument block holds: the same bits as a `sampler_t` constant in OpenCL C.
  constexpr uint64_t bits() const {
    return unsigned(normalizedCoordinates) | unsigned(addressing) << 1 | 0x10U << unsigned(filter);
  }

  static constexpr Sampler fromBits(uint64_t bits) {
    return {(bits & 1) != 0, AddressingMode(bits >> 1 & 7), FilterMode(bits >> 5 & 1)};
  }
};

} // namespace weft::abi
