#pragma once

#include <string>
#include <vector>

/// The options of OpenCL's compiler and linker. They are split at white space, except within quotes or after a
/// backslash. Both functions throw an Error of the kind InvalidArgument for an option that they don't know.
namespace weft {

/// The options as arguments of clang's front end, less those that change nothing in Weft.
std::vector<std::string> parseCompilerOptions(std::string_view options);

struct LinkerOptions {
  bool createsLibrary = false;
};
LinkerOptions parseLinkerOptions(std::string_view options);

} // namespace weft
