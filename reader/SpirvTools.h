#pragma once

#include <spirv-tools/libspirv.h>

#include <memory>

namespace weft::reader {

/// Owns an object of SPIRV-Tools' C interface.
template <class Handle> using ToolsObject = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;

inline ToolsObject<spv_context> makeToolsContext() {
  return {spvContextCreate(SPV_ENV_UNIVERSAL_1_6), spvContextDestroy};
}

} // namespace weft::reader
