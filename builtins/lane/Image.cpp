// Reading images through samplers, and without. An array's layer is the coordinate after its `dimensions`.

#include "builtins/lane/Texel.h"

namespace weft::lane {
namespace {

using abi::AddressingMode;

/// One dimension of an image, as a sampler sees it.
class Axis {
public:
  Axis(const abi::Image &image, uint64_t samplerBits, int dimensions, int index)
      : sampler(abi::Sampler::fromBits(samplerBits)), size(image.size[index]), isSampled(index < dimensions) {}

  /// At most a size outside the image. With `Clamp` it stays outside, and reads the border color.
  int32_t address(int32_t index) const {
    if (isSampled && sampler.addressing == AddressingMode::Clamp) return index;
    if (isSampled && sampler.addressing == AddressingMode::Repeat)
      return select(index < 0, index + size, select(index >= size, index - size, index));
    return clamp(index, 0, size - 1);
  }

  int32_t nearest(float coordinate) const {
    return address(toIndex(isSampled ? floor(inTexels(coordinate)) : roundEven(coordinate)));
  }

  /// Two neighbouring texels, and the share of the second.
  struct Pair {
    int32_t first, second;
    float share;

    int32_t index(bool isSecond) const { return select(isSecond, second, first); }
    float weight(bool isSecond) const { return select(isSecond, share, 1 - share); }
  };

  Pair around(float coordinate) const {
    if (!isSampled) return {nearest(coordinate), 0, 0};
    const float centered = inTexels(coordinate) - 0.5F;
    const int32_t first = toIndex(floor(centered));
    return {address(first), address(first + 1), centered - floor(centered)};
  }

private:
  float inTexels(float coordinate) const {
    if (!sampler.normalizedCoordinates) return coordinate;
    if (sampler.addressing == AddressingMode::Repeat) coordinate -= floor(coordinate);
    if (sampler.addressing == AddressingMode::MirroredRepeat)
      coordinate = abs(coordinate - 2 * roundEven(coordinate / 2));
    return coordinate * float(size);
  }

  /// Defined for every float, NaN too.
  static int32_t toIndex(float whole) { return static_cast<int32_t>(minimum(maximum(whole, -2.0F), 0x1p30F)); }

  abi::Sampler sampler;
  int32_t size;
  bool isSampled;
};

template <class Channel> Four<Channel> read(const abi::Image &image, Position at) {
  return toColor(image.format.order, readChannels<Channel>(image, at));
}

template <class Channel> void write(const abi::Image &image, Position at, Four<Channel> color) {
  writeChannels<Channel>(image, at, fromColor(image.format.order, color));
}

class Sampling {
public:
  Sampling(const abi::Image &image, uint64_t sampler, int dimensions)
      : image(image), xAxis(image, sampler, dimensions, 0), yAxis(image, sampler, dimensions, 1),
        zAxis(image, sampler, dimensions, 2), dimensions(dimensions),
        isLinear(abi::Sampler::fromBits(sampler).filter == abi::FilterMode::Linear) {}

  template <class Channel> Four<Channel> at(int32_t x, int32_t y, int32_t z) const {
    return read<Channel>(image, {xAxis.address(x), yAxis.address(y), zAxis.address(z)});
  }

  template <class Channel> Four<Channel> at(float x, float y, float z) const {
    if constexpr (isFloat<Channel>)
      if (isLinear) return interpolate(xAxis.around(x), yAxis.around(y), zAxis.around(z));
    return read<Channel>(image, {xAxis.nearest(x), yAxis.nearest(y), zAxis.nearest(z)});
  }

private:
  Four<float> interpolate(Axis::Pair x, Axis::Pair y, Axis::Pair z) const {
    Four<float> sum = 0;
    // One copy of the code for all formats is enough.
#pragma clang loop unroll(disable)
    for (unsigned corner = 0; corner < 1U << dimensions; ++corner) {
      const bool isRight = corner & 1, isBelow = corner & 2, isBehind = corner & 4;
      const Four<float> channels = readChannels<float>(image, {x.index(isRight), y.index(isBelow), z.index(isBehind)});
      sum = mulAdd<Four<float>>(channels, x.weight(isRight) * y.weight(isBelow) * z.weight(isBehind), sum);
    }
    return toColor(image.format.order, sum);
  }

  const abi::Image &image;
  Axis xAxis, yAxis, zAxis;
  int dimensions;
  bool isLinear;
};

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define WEFT_EXPORT_SAMPLE(name, Channel, suffix, Coordinate)                                                          \
  Four<Channel> name(const abi::Image &, uint64_t, int, Coordinate, Coordinate,                                        \
                     Coordinate) __asm__("weft.image." #name "." #suffix);                                             \
  Four<Channel> name(const abi::Image &image, uint64_t sampler, int dimensions, Coordinate x, Coordinate y,            \
                     Coordinate z) {                                                                                   \
    return Sampling(image, sampler, dimensions).at<Channel>(x, y, z);                                                  \
  }

#define WEFT_EXPORT_IMAGE_FUNCTIONS(Channel, suffix)                                                                   \
  namespace exported::suffix {                                                                                         \
  Four<Channel> read(const abi::Image &, int, int, int) __asm__("weft.image.read." #suffix);                           \
  Four<Channel> read(const abi::Image &image, int x, int y, int z) { return lane::read<Channel>(image, {x, y, z}); }   \
  void write(const abi::Image &, int, int, int, Four<Channel>) __asm__("weft.image.write." #suffix);                   \
  void write(const abi::Image &image, int x, int y, int z, Four<Channel> color) {                                      \
    lane::write<Channel>(image, {x, y, z}, color);                                                                     \
  }                                                                                                                    \
  WEFT_EXPORT_SAMPLE(sampleAtIntegers, Channel, suffix, int32_t)                                                       \
  WEFT_EXPORT_SAMPLE(sampleAtFloats, Channel, suffix, float)                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

WEFT_EXPORT_IMAGE_FUNCTIONS(float, f32)
WEFT_EXPORT_IMAGE_FUNCTIONS(int32_t, i32)

} // namespace weft::lane
