#pragma once

#include "weft/Error.h"
#include "weft/Range.h"

#include <memory>
#include <span>

namespace weft {

namespace runtime {
class Image;
}

/// Both enumerations have SPIR-V's values, and OpenCL says which of them go together.
struct ImageFormat {
  enum class Order { R, A, RG, RA, RGB, RGBA, BGRA, ARGB, Intensity, Luminance, Depth = 13, SRGBA = 17, SBGRA, ABGR };

  enum class Channel {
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

  Order order = Order::RGBA;
  Channel channel = Channel::Float;
};

/// Texels in rows with no gaps between them. The layers of an array are the dimension after its last. Copies of an
/// Image share the texels, which the host may use whenever no launch does.
class WEFT_API Image {
public:
  /// Zeroed.
  Image(Size size, ImageFormat format);

  /// Over the caller's memory, which must outlive the launches that use it.
  Image(Size size, ImageFormat format, std::span<std::byte> texels);

  std::span<std::byte> bytes() const;

private:
  friend class Kernel;

  std::shared_ptr<const runtime::Image> image;
};

struct Sampler {
  enum class Filter { Nearest, Linear };
  enum class Addressing { None, ClampToEdge, Clamp, Repeat, MirroredRepeat };

  Filter filter = Filter::Nearest;
  Addressing addressing = Addressing::ClampToEdge;
  bool normalizedCoordinates = false;
};

} // namespace weft
