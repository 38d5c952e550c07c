#pragma once

#include "opencl/Status.h"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace weft::opencl {

/// The last three arguments of every `clGet*Info`.
struct Answer {
  size_t capacity;
  void *place;
  size_t *sizeOut;

  /// The type is always spelled out, since the specification fixes it.
  template <class Value> void value(std::type_identity_t<Value> value) const { list<Value>({value}); }

  template <class Value> void list(const std::vector<std::type_identity_t<Value>> &values) const {
    bytes(std::as_bytes(std::span(values)));
  }

  void text(const std::string &text) const { bytes(std::as_bytes(std::span(text.c_str(), text.size() + 1))); }

  void bytes(std::span<const std::byte> bytes) const {
    require(!place || capacity >= bytes.size(), CL_INVALID_VALUE, "the answer does not fit in param_value_size");
    if (place) std::ranges::copy(bytes, static_cast<std::byte *>(place));
    if (sizeOut) *sizeOut = bytes.size();
  }

  [[noreturn]] static void unknown(cl_uint query) {
    throw Refusal(CL_INVALID_VALUE, "there is no query " + std::to_string(query));
  }
};

/// A list of properties as the caller gave it, with its final zero; empty for a null pointer. `take` sees each name and
/// value. A name that comes twice is refused with `status`.
template <class Property> std::vector<Property> readProperties(const Property *list, cl_int status, auto take) {
  if (!list) return {};
  const Property *end = list;
  for (; *end != 0; end += 2) {
    for (const Property *earlier = list; earlier != end; earlier += 2)
      require(*earlier != *end, status, "a property is given twice");
    take(end[0], end[1]);
  }
  return {list, end + 1};
}

} // namespace weft::opencl
