#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::reader {

/// The words of a module in assembly text, or none, with the line and the cause in `problem`.
/// Numeric ids keep their numbers. The text may use the names in grammar-additions.json.
std::vector<uint32_t> assemble(std::string_view text, std::string &problem);

} // namespace weft::reader
