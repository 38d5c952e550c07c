// Every image format and every sampler, against the specification's formulas.

#include "abi/Image.h"
#include "test/unit/builtins/Numbers.h"
#include "weft/Program.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace weft::test {
namespace {

using Order = ImageFormat::Order;
using Channel = ImageFormat::Channel;
using Addressing = Sampler::Addressing;
using Color = std::array<Wide, 4>;

void launch(const std::string &name, size_t items, auto &&...arguments) {
  static const Program program = Program::load(WEFT_IMAGE_KERNELS);
  Queue(1).launch(program.kernel(name).setArguments(arguments...), {.global = {items}}).wait();
}

/// Where a channel lies in a texel, and what its bits mean.
struct Field {
  char component; ///< One of "rgba"; 'i' for intensity, 'l' for luminance.
  unsigned shift, bits;
};

class Format {
public:
  Format(Order order, std::string_view components, Channel channel) : format{order, channel} {
    const unsigned bits = 8 * abi::channelBytes(abi::ChannelType(channel));
    for (const char component : components) fields.push_back({component, unsigned(fields.size()) * bits, bits});
    if (channel == Channel::UnormShort565) fields = {{'r', 11, 5}, {'g', 5, 6}, {'b', 0, 5}};
    if (channel == Channel::UnormShort555) fields = {{'r', 10, 5}, {'g', 5, 5}, {'b', 0, 5}};
    if (channel == Channel::UnormInt101010) fields = {{'r', 20, 10}, {'g', 10, 10}, {'b', 0, 10}};
  }

  size_t bytes() const { return abi::texelBytes({abi::ChannelOrder(format.order), abi::ChannelType(format.channel)}); }
  bool isInteger() const { return format.channel >= Channel::SignedInt8 && format.channel <= Channel::UnsignedInt32; }

  uint64_t bitsOf(const Field &field, const std::byte *texel) const {
    uint64_t word = 0;
    std::memcpy(&word, texel + field.shift / 32 * 4, std::min<size_t>(bytes(), 4));
    return truncated({'i', field.bits}, word >> field.shift % 32);
  }

  Color read(const std::byte *texel) const {
    Color color = {0, 0, 0, 1};
    for (const Field &field : fields) {
      const Wide value = decodeField(field, bitsOf(field, texel));
      if (field.component == 'i')
        color = {value, value, value, value};
      else if (field.component == 'l')
        color = {value, value, value, 1};
      else
        color[indexOf(field)] = value;
    }
    return color;
  }

  /// Whether the texel holds what writing the channel `word` should leave.
  bool holds(const Field &field, const std::byte *texel, uint32_t word) const {
    const uint64_t bits = bitsOf(field, texel);
    const Wide value = decode(f32, word), found = numberOf(field, bits);
    if (isFloat()) return areSame({'f', field.bits}, bits, encode({'f', field.bits}, value));
    if (isInteger())
      return found ==
             std::clamp<Wide>(numberOf({.bits = 32}, word), isSigned() ? -highest(field) - 1 : 0, highest(field));
    Wide unit = std::isnan(value) ? 0 : std::clamp<Wide>(value, -isSigned(), 1);
    if (isSrgb(field)) unit = unit < 0.0031308L ? unit * 12.92L : 1.055L * std::pow(unit, 1 / 2.4L) - 0.055L;
    return std::abs(found - unit * highest(field)) <= 0.6; // OpenCL's limit
  }

  Wide numberOf(const Field &field, uint64_t bits) const {
    return isSigned() ? signedValue({'i', field.bits}, bits) : Wide(bits);
  }
  static size_t indexOf(const Field &field) {
    return field.component == 'i' || field.component == 'l' ? 0 : std::string_view("rgba").find(field.component);
  }

  ImageFormat format;
  std::vector<Field> fields;

private:
  bool isFloat() const { return format.channel >= Channel::HalfFloat; }
  bool isSigned() const {
    return format.channel <= Channel::SnormInt16 || (isInteger() && format.channel <= Channel::SignedInt32);
  }
  bool isSrgb(const Field &field) const {
    return (format.order == Order::SRGBA || format.order == Order::SBGRA) && field.component != 'a';
  }
  Wide highest(const Field &field) const { return std::ldexp(1.0L, field.bits - isSigned()) - 1; }

  Wide decodeField(const Field &field, uint64_t bits) const {
    if (isFloat()) return decode({'f', field.bits}, bits);
    if (isInteger()) return numberOf(field, bits);
    const Wide unit = std::max(numberOf(field, bits) / highest(field), -1.0L);
    if (!isSrgb(field)) return unit;
    return unit <= 0.04045L ? unit / 12.92L : std::pow((unit + 0.055L) / 1.055L, 2.4L);
  }
};

std::vector<Format> allFormats() {
  constexpr std::pair<Order, const char *> orders[] = {
      {Order::R, "r"},        {Order::A, "a"},         {Order::RG, "rg"},       {Order::RA, "ra"},
      {Order::RGB, "rgb"},    {Order::RGBA, "rgba"},   {Order::BGRA, "bgra"},   {Order::ARGB, "argb"},
      {Order::ABGR, "abgr"},  {Order::Intensity, "i"}, {Order::Luminance, "l"}, {Order::SRGBA, "rgba"},
      {Order::SBGRA, "bgra"}, {Order::Depth, "r"}};
  std::vector<Format> formats;
  for (const auto &[order, components] : orders)
    for (int channel = 0; channel <= int(Channel::Float); ++channel)
      if (const Format format(order, components, Channel(channel)); format.bytes() != 0) formats.push_back(format);
  return formats;
}

std::string describe(const Format &format) {
  return "order " + std::to_string(int(format.format.order)) + ", type " + std::to_string(int(format.format.channel));
}

constexpr size_t rowLength = 1001;

TEST(Images, EveryFormatIsRead) {
  Random random(rowLength);
  for (const Format &format : allFormats()) {
    const Image image({rowLength, 1}, format.format);
    std::ranges::generate(image.bytes(), [&] { return std::byte(random()); });
    const Buffer colors(16 * rowLength);
    launch(format.isInteger() ? "readIntegers" : "readFloats", rowLength, colors, image);

    const bool isSrgb = format.format.order == Order::SRGBA || format.format.order == Order::SBGRA;
    for (size_t index = 0; index < 4 * rowLength; ++index) {
      const Wide wanted = format.read(&image.bytes()[index / 4 * format.bytes()])[index % 4];
      const uint32_t found = colors.as<uint32_t>()[index];
      if (format.isInteger())
        ASSERT_EQ(found, uint32_t(int64_t(wanted))) << describe(format);
      else
        ASSERT_LE(errorInUlp(f32, decode(f32, found), wanted), std::abs(wanted) == 1 ? 0
                                                               : isSrgb              ? 64
                                                                                     : 1.5)
            << describe(format);
    }
  }
}

TEST(Images, EveryFormatIsWritten) {
  for (const Format &format : allFormats()) {
    const Column words = sampleArguments({format.isInteger() ? i32 : f32}, 4 * rowLength).front();
    const Buffer colors = Buffer::copyOf(std::vector<uint32_t>(words.begin(), words.end()));
    const Image image({rowLength, 1}, format.format);
    launch(format.isInteger() ? "writeIntegers" : "writeFloats", rowLength, colors, image);

    for (size_t x = 0; x < rowLength; ++x)
      for (const Field &field : format.fields) {
        const uint32_t word = words[4 * x + Format::indexOf(field)];
        ASSERT_TRUE(format.holds(field, &image.bytes()[x * format.bytes()], word))
            << describe(format) << " from " << word;
      }
  }
}

struct Shape {
  const char *name;
  unsigned dimensions;
  Size size;
};

/// A red and green image of floats, which has a border color with an alpha of 1.
class Sampling : public testing::TestWithParam<Shape> {
protected:
  using Position = std::array<Wide, 4>;

  Sampling() {
    Random random(shape.dimensions);
    for (float &channel : channels) channel = float(random() % 1000);
  }

  int64_t sizeOf(unsigned axis) const { return axis < shape.size.dimensions ? int64_t(shape.size.values[axis]) : 1; }

  /// Interpolates along `axis` and those below it. `offset` is that of the texel so far, or negative outside the image.
  Wide sample(const Sampler &sampler, const Position &at, int channel, int axis = 2, int64_t offset = 0) const {
    if (axis < 0) return offset < 0 ? 0 : channels[2 * offset + channel];
    const int64_t size = sizeOf(axis);
    const auto next = [&](Wide whole, Addressing addressing) {
      auto index = static_cast<int64_t>(whole);
      if (addressing == Addressing::Repeat)
        index = (index + size) % size;
      else if (addressing != Addressing::Clamp)
        index = std::clamp<int64_t>(index, 0, size - 1);
      return sample(sampler, at, channel, axis - 1,
                    offset < 0 || index < 0 || index >= size ? -1 : offset * size + index);
    };
    if (axis >= int(shape.dimensions)) return next(std::rint(at[axis]), Addressing::ClampToEdge);

    Wide u = at[axis];
    if (sampler.addressing == Addressing::Repeat) u -= std::floor(u);
    if (sampler.addressing == Addressing::MirroredRepeat) u = std::abs(std::remainder(u, 2.0L));
    if (sampler.normalizedCoordinates) u *= size;
    if (sampler.filter == Sampler::Filter::Nearest) return next(std::floor(u), sampler.addressing);
    const Wide first = std::floor(u - 0.5L), share = u - 0.5L - first;
    return (1 - share) * next(first, sampler.addressing) + share * next(first + 1, sampler.addressing);
  }

  template <class Coordinate> void check(const std::string &kernel, const Sampler &sampler, Wide step) {
    Random random(rowLength);
    std::vector<Coordinate> coordinates(4 * rowLength);
    for (Coordinate &coordinate : coordinates) coordinate = Coordinate(Wide(int(random() % 161) - 60) * step);
    const Buffer colors(16 * rowLength);
    const Image image(shape.size, {Order::RG, Channel::Float}, std::as_writable_bytes(std::span(channels)));
    launch(kernel + shape.name, rowLength, colors, image, Buffer::copyOf(coordinates), sampler);

    for (size_t item = 0; item < rowLength; ++item) {
      Position at{};
      std::copy_n(&coordinates[4 * item], 4, at.begin());
      const Color wanted = {sample(sampler, at, 0), sample(sampler, at, 1), 0, 1};
      for (size_t index = 0; index < 4; ++index)
        ASSERT_NEAR(colors.as<float>()[4 * item + index], wanted[index], 1e-3)
            << "addressing " << int(sampler.addressing) << ", filter " << int(sampler.filter) << ", item " << item;
    }
  }

  const Shape shape = GetParam();
  std::vector<float> channels = std::vector<float>(2 * sizeOf(0) * sizeOf(1) * sizeOf(2));
};

TEST_P(Sampling, AtFloats) {
  for (const Sampler::Filter filter : {Sampler::Filter::Nearest, Sampler::Filter::Linear}) {
    for (const Addressing addressing : {Addressing::ClampToEdge, Addressing::Clamp})
      check<float>("sample", {filter, addressing, false}, 0.125);
    for (const Addressing addressing :
         {Addressing::ClampToEdge, Addressing::Clamp, Addressing::Repeat, Addressing::MirroredRepeat})
      check<float>("sample", {filter, addressing, true}, 0.03125);
  }
}

TEST_P(Sampling, AtIntegers) {
  for (const Addressing addressing : {Addressing::ClampToEdge, Addressing::Clamp})
    check<int32_t>("fetch", {Sampler::Filter::Nearest, addressing, false}, 0.125);
}

INSTANTIATE_TEST_SUITE_P(, Sampling,
                         testing::Values(Shape{"Line", 1, {7}}, Shape{"Lines", 1, {7, 3}}, Shape{"Plane", 2, {7, 5}},
                                         Shape{"Planes", 2, {7, 5, 3}}, Shape{"Volume", 3, {7, 5, 6}}),
                         [](const auto &test) { return test.param.name; });

} // namespace
} // namespace weft::test
