#include "Npy.h"

#include "Status.h"
#include "Text.h"

#include <algorithm>
#include <cstring>

namespace spirv_run {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::string_view spaces = " \t\r\n";

[[noreturn]] void refuseHeader() { refuse("the .npy header is damaged"); }

std::string_view take(std::string_view &rest, size_t count) {
  if (count > rest.size()) refuse("the .npy file ends within its header");
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// The header is a Python dictionary. Returns what follows a key's colon.
std::string_view after(std::string_view header, std::string_view key) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) refuseHeader();
  return trimmed(header.substr(colon + 1), spaces);
}

std::vector<uint64_t> parseShape(std::string_view text) {
  const size_t end = text.find(')');
  if (!text.starts_with('(') || end == std::string_view::npos) refuseHeader();
  std::vector<uint64_t> shape;
  for (const std::string_view part : split(text.substr(1, end - 1), ',')) {
    const std::string_view digits = trimmed(part, " L"); // Python 2 marked long integers.
    if (digits.empty()) continue;
    const auto extent = parseCount(digits);
    if (!extent) refuseHeader();
    shape.push_back(*extent);
  }
  return shape;
}

struct Header {
  ArrayType type;
  unsigned parts = 1; ///< Two for complex numbers.
  bool isBigEndian = false;
  bool isFortranOrder = false;
};

Header parseHeader(std::string_view text) {
  std::string_view code = after(text, "descr");
  if (code.starts_with('[')) refuse("the array is of records: save `array.view(numpy.uint8)` to pass their bytes");
  if (code.empty()) refuseHeader();
  code = code.substr(1, code.find(code.front(), 1) - 1);
  const std::string_view plain = trimmed(code, "<>|=");
  if (plain.empty()) refuseHeader();

  Header header{.parts = plain.front() == 'c' ? 2U : 1U,
                .isBigEndian = code.starts_with('>'),
                .isFortranOrder = after(text, "fortran_order").starts_with("True")};
  const char kind = plain.front() == 'c' ? 'f' : plain.front() == 'b' ? 'u' : plain.front();
  const uint64_t size = std::min<uint64_t>(parseCount(plain.substr(1)).value_or(0), 64);
  const auto element = ElementType::named(kind + std::to_string(8 * size / header.parts));
  if (!element) refuse("the array's dtype is " + inQuotes(code) + ", which no kernel can take");
  header.type = {parseShape(after(text, "shape")), *element};
  return header;
}

/// Copies items from Fortran's order, in which the first axis is the fastest, to C's.
void transpose(std::string_view source, const std::vector<uint64_t> &shape, size_t itemSize, std::byte *target) {
  std::vector<uint64_t> strides(shape.size(), itemSize);
  for (size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
  for (size_t item = 0; item < source.size() / itemSize; ++item) {
    uint64_t offset = 0;
    for (uint64_t axis = 0, rest = item; axis < shape.size(); rest /= shape[axis++])
      offset += rest % shape[axis] * strides[axis];
    std::memcpy(target + offset, &source[item * itemSize], itemSize);
  }
}

} // namespace

bool isNpy(std::string_view file) { return file.starts_with(magic); }

Array decodeNpy(std::string_view file) {
  if (file.starts_with("PK")) refuse("this is a .npz archive: save one array with `numpy.save`");
  if (!isNpy(file)) refuse("this is not a .npy file: to read raw bytes, give a type, as in x:256xf32=@FILE");
  const int version = static_cast<unsigned char>(take(file, magic.size() + 2)[magic.size()]);
  if (version < 1 || version > 3) refuse("version " + std::to_string(version) + " of the .npy format is unknown");
  uint32_t headerSize = 0;
  take(file, version == 1 ? 2 : 4).copy(reinterpret_cast<char *>(&headerSize), sizeof headerSize);
  const Header header = parseHeader(take(file, headerSize));

  ArrayType type = header.type;
  if (header.parts != 1) type.shape.push_back(header.parts);
  if (file.size() < type.bytes())
    refuse("the file is cut short: it holds " + std::to_string(file.size()) + " of the " +
           counted(type.bytes(), "byte") + " of " + type.name());

  Array array(type);
  const std::string_view data = file.substr(0, array.bytes.size());
  const unsigned size = type.element.size;
  if (header.isFortranOrder)
    transpose(data, header.type.shape, size * header.parts, array.bytes.data());
  else
    data.copy(reinterpret_cast<char *>(array.bytes.data()), data.size());
  if (header.isBigEndian)
    for (auto element = array.bytes.begin(); element != array.bytes.end(); element += size)
      std::reverse(element, element + size);
  return array;
}

std::string encodeNpy(const Array &array) {
  const auto &[shape, element] = array.type;
  std::string header = std::string("{'descr': '") + (element.size == 1 ? '|' : '<') + static_cast<char>(element.kind) +
                       std::to_string(element.size) + "', 'fortran_order': False, 'shape': (" +
                       join(shape, ", ", [](uint64_t extent) { return std::to_string(extent); }) +
                       (shape.size() == 1 ? ",), }" : "), }");
  // The data starts at a multiple of 64 bytes.
  const size_t prefixSize = magic.size() + 4;
  header.append(63 - (prefixSize + header.size()) % 64, ' ').push_back('\n');

  std::string file(magic);
  file += {1, 0, static_cast<char>(header.size()), static_cast<char>(header.size() >> 8)};
  return file.append(header).append(reinterpret_cast<const char *>(array.bytes.data()), array.bytes.size());
}

} // namespace spirv_run
