#pragma once

#include <string>
#include <vector>

namespace weft::frontend {

/// The command line of clang's front end for a string of OpenCL's build options, without an input.
std::vector<std::string> clangArguments(std::string_view options);

} // namespace weft::frontend
