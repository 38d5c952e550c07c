#pragma once

#include <string>
#include <vector>

namespace weft::abi {

/// How the source declares a parameter, in OpenCL C's words.
struct ParameterDeclaration {
  std::string typeName;   ///< Without qualifiers: `float4*`.
  std::string qualifiers; ///< Any of `const`, `restrict` and `volatile`, with spaces between.
  std::string access;     ///< `read_only`, `write_only` or `read_write` for an image, else `none`.
};

/// What only OpenCL C tells about a kernel. Its code depends on none of it.
struct KernelDeclaration {
  std::vector<ParameterDeclaration> parameters;
  std::string attributes;
  bool requiresUniformGroups = false; ///< The local size must divide the global size.
};

} // namespace weft::abi
