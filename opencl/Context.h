#pragma once

#include "opencl/Object.h"

#include <vector>

namespace weft::opencl {

struct Context : Object<Context, cl_context, CL_INVALID_CONTEXT> {
  explicit Context(std::vector<cl_context_properties> properties) : properties(std::move(properties)) {}

  const std::vector<cl_context_properties> properties;
};

/// Throws unless two objects belong to one context.
void requireSameContext(const auto &first, const auto &second) {
  require(first.context == second.context, CL_INVALID_CONTEXT, "two of the objects belong to different contexts");
}

} // namespace weft::opencl
