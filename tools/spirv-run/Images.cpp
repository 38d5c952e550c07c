#include "Images.h"

#include "Status.h"
#include "Text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace spirv_run {
namespace {

using Order = weft::ImageFormat::Order;
using Channel = weft::ImageFormat::Channel;
using Addressing = weft::Sampler::Addressing;

struct OrderWord {
  std::string_view word;
  Order order;
  uint64_t channels;
};

/// In both tables the first row that fits is the default.
constexpr auto orders = std::to_array<OrderWord>({
    {"r", Order::R, 1},
    {"rg", Order::RG, 2},
    {"rgba", Order::RGBA, 4},
    {"a", Order::A, 1},
    {"intensity", Order::Intensity, 1},
    {"luminance", Order::Luminance, 1},
    {"depth", Order::Depth, 1},
    {"rgb", Order::RGB, 1},
    {"ra", Order::RA, 2},
    {"bgra", Order::BGRA, 4},
    {"argb", Order::ARGB, 4},
    {"abgr", Order::ABGR, 4},
    {"srgba", Order::SRGBA, 4},
    {"sbgra", Order::SBGRA, 4},
});

struct ChannelWord {
  std::string_view word;
  Channel channel;
  std::string_view element;
};

constexpr auto channelTypes = std::to_array<ChannelWord>({
    {"float", Channel::Float, "f32"},
    {"float", Channel::HalfFloat, "f16"},
    {"unorm", Channel::UnormInt8, "u8"},
    {"unorm", Channel::UnormInt16, "u16"},
    {"int", Channel::UnsignedInt8, "u8"},
    {"int", Channel::UnsignedInt16, "u16"},
    {"int", Channel::UnsignedInt32, "u32"},
    {"int", Channel::SignedInt8, "i8"},
    {"int", Channel::SignedInt16, "i16"},
    {"int", Channel::SignedInt32, "i32"},
    {"snorm", Channel::SnormInt8, "i8"},
    {"snorm", Channel::SnormInt16, "i16"},
    {"565", Channel::UnormShort565, "u16"},
    {"555", Channel::UnormShort555, "u16"},
    {"101010", Channel::UnormInt101010, "u32"},
});

/// With the channels that both have copied, and a fourth, if it is new, opaque.
Array withChannels(const Array &array, uint64_t channels) {
  ArrayType type = array.type;
  const uint64_t oldChannels = std::exchange(type.shape.back(), channels);
  const ElementType element = type.element;
  const bool isNormalized = element.kind == ElementType::Kind::Unsigned && element.size <= 2;
  const Number opaque = isNormalized ? (1 << 8 * element.size) - 1 : 1;
  Array result(type);
  for (size_t index = 0; index < result.size(); ++index) {
    const uint64_t channel = index % channels;
    result.set(index, channel < oldChannels ? array[index / channels * oldChannels + channel] : opaque);
  }
  return result;
}

} // namespace

ImageLayout layOutImage(const ArrayType &type, std::string_view words) {
  std::vector<uint64_t> extents = type.shape;
  if (extents.empty() || extents.size() > 4) refuse("an image has one to four axes, as in 480x640x4xu8");
  const uint64_t channels = extents.size() > 2 ? extents.back() : 1;
  if (extents.size() > 2) extents.pop_back();

  std::string_view orderWord;
  std::string_view channelWord;
  for (const std::string_view word : split(words, ',')) {
    if (std::ranges::contains(orders, word, &OrderWord::word))
      orderWord = word;
    else if (std::ranges::contains(channelTypes, word, &ChannelWord::word))
      channelWord = word;
    else if (!word.empty())
      refuse(inQuotes(word) + " is neither a channel order nor a channel type");
  }
  const auto order = std::ranges::find_if(orders, [&](const OrderWord &row) {
    return row.channels == channels && (orderWord.empty() || row.word == orderWord);
  });
  const auto channel = std::ranges::find_if(channelTypes, [&](const ChannelWord &row) {
    return row.element == type.element.name() && (channelWord.empty() || row.word == channelWord);
  });
  const std::string subject = words.empty() ? "an image" : "an image in the format " + std::string(words);
  if (order == orders.end()) refuse(subject + " cannot have " + counted(channels, "channel"));
  if (channel == channelTypes.end())
    refuse(subject + " cannot have elements of " + type.element.name() + "; f32 and u8 are the usual ones");

  ImageLayout layout{.format = {order->order, channel->channel}};
  std::ranges::reverse_copy(extents, layout.size.values.begin());
  layout.size.dimensions = extents.size();
  return layout;
}

bool lacksAlpha(const ArrayType &type) { return type.shape.size() > 2 && type.shape.back() == 3; }
Array withAlpha(const Array &array) { return withChannels(array, 4); }
Array withoutAlpha(const Array &array) { return withChannels(array, 3); }

weft::Sampler parseSampler(std::string_view words) {
  static const std::map<std::string_view, Addressing> modes{{"none", Addressing::None},
                                                            {"clamp_to_edge", Addressing::ClampToEdge},
                                                            {"clamp", Addressing::Clamp},
                                                            {"repeat", Addressing::Repeat},
                                                            {"mirrored_repeat", Addressing::MirroredRepeat}};
  weft::Sampler sampler;
  for (const std::string_view word : split(words, ',')) {
    if (word == "nearest")
      sampler.filter = weft::Sampler::Filter::Nearest;
    else if (word == "linear")
      sampler.filter = weft::Sampler::Filter::Linear;
    else if (word == "normalized")
      sampler.normalizedCoordinates = true;
    else if (modes.contains(word))
      sampler.addressing = modes.at(word);
    else
      refuse(inQuotes(word) + " is none of nearest, linear, normalized, " +
             join(modes, ", ", [](const auto &mode) { return mode.first; }));
  }
  // OpenCL has no other kind of coordinates for these.
  sampler.normalizedCoordinates |= sampler.addressing >= Addressing::Repeat;
  return sampler;
}

} // namespace spirv_run
