#pragma once

#include "Array.h"
#include "weft/Image.h"

namespace spirv_run {

/// How an array is seen as an image.
struct ImageLayout {
  weft::Size size;
  weft::ImageFormat format;
};

/// An array of one or two axes has one channel. With three or four, the last axis is the channels.
///
/// `words` may give a channel order and a channel type, such as `bgra,unorm`. Without them the order is `r`, `rg` or
/// `rgba`; `u8` and `u16` are `unorm`, and other integers `int`.
ImageLayout layOutImage(const ArrayType &type, std::string_view words);

/// No format has three separate channels, so such an array gets a fourth that is opaque.
bool lacksAlpha(const ArrayType &type);
Array withAlpha(const Array &array);
Array withoutAlpha(const Array &array);

/// From words such as `linear,clamp`.
weft::Sampler parseSampler(std::string_view words);

} // namespace spirv_run
