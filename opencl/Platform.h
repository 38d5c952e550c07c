#pragma once

#include "abi/Extensions.h"
#include "opencl/Object.h"

#include <span>
#include <string>
#include <vector>

namespace weft::opencl {

inline constexpr cl_version openClVersion = CL_MAKE_VERSION(3, 0, 0);
inline constexpr const char *versionText = "OpenCL 3.0 Weft " WEFT_VERSION;

/// There is one, and it is never released.
struct Platform : Object<Platform, cl_platform_id, CL_INVALID_PLATFORM> {
  Platform() = default;

  static Platform &get();
};

std::vector<cl_name_version> describe(std::span<const abi::Versioned> table);

/// The extensions of the platform, which are also those of its one device.
std::vector<cl_name_version> extensions();

/// With spaces between them.
std::string namesOf(const std::vector<cl_name_version> &list);

} // namespace weft::opencl
