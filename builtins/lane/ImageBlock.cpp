// The elements of a sub-group's block in an image: raw bytes, found by their offset in a row.

#include "abi/Image.h"
#include "builtins/lane/Real.h"

namespace weft::lane {
namespace {

int64_t rowBytes(const abi::Image &image) { return static_cast<int64_t>(image.size[0] * image.pitch[0]); }

uint8_t *rowOf(const abi::Image &image, int32_t row) {
  return static_cast<uint8_t *>(image.texels) + clamp(row, 0, image.size[1] - 1) * image.pitch[1];
}

/// Outside the image, the texels at its edge repeat.
template <class Element> Element readBlock(const abi::Image &image, int64_t offset, int32_t row) {
  const uint8_t *bytes = rowOf(image, row);
  Element element = 0;
  if (offset < 0 || offset + int64_t(sizeof element) > rowBytes(image)) [[unlikely]] {
    const auto texelBytes = static_cast<int64_t>(image.pitch[0]);
    for (unsigned index = 0; index < sizeof element; ++index, ++offset) {
      const int64_t withinTexel = offset & (texelBytes - 1);
      element |= Element(bytes[clamp(offset - withinTexel, 0, rowBytes(image) - texelBytes) + withinTexel])
                 << 8 * index;
    }
  } else
    __builtin_memcpy(&element, bytes + offset, sizeof element);
  return element;
}

template <class Element> void writeBlock(const abi::Image &image, int64_t offset, int32_t row, Element element) {
  if (offset >= 0 && offset + int64_t(sizeof element) <= rowBytes(image) && row >= 0 && row < image.size[1])
    __builtin_memcpy(rowOf(image, row) + offset, &element, sizeof element);
}

} // namespace

#define WEFT_EXPORT_BLOCK_FUNCTIONS(bits)                                                                              \
  namespace exported::i##bits {                                                                                        \
    using Element = uint##bits##_t;                                                                                    \
    Element read(const abi::Image &, int32_t, int32_t) __asm__("weft.image.readBlock.i" #bits);                        \
    Element read(const abi::Image &image, int32_t x, int32_t y) { return readBlock<Element>(image, x, y); }            \
    void write(const abi::Image &, int32_t, int32_t, Element) __asm__("weft.image.writeBlock.i" #bits);                \
    void write(const abi::Image &image, int32_t x, int32_t y, Element element) { writeBlock(image, x, y, element); }   \
  }

WEFT_EXPORT_BLOCK_FUNCTIONS(8)
WEFT_EXPORT_BLOCK_FUNCTIONS(16)
WEFT_EXPORT_BLOCK_FUNCTIONS(32)
WEFT_EXPORT_BLOCK_FUNCTIONS(64)

} // namespace weft::lane
