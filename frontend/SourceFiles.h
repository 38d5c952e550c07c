#pragma once

#include "support/ProgramInput.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace weft::frontend {

/// Folders that exist only in memory: for clang's and Weft's own headers, and for ModuleInput::headers.
inline constexpr const char *systemFolder = "/<weft>/include";
inline constexpr const char *headerFolder = "/<weft>/headers";

/// Where clang finds Extensions.cl.
inline constexpr const char *extensionsHeader = "/<weft>/include/extensions.h";

/// The path under which clang finds the source.
std::string mainFileOf(const ModuleInput &source);

/// The files that clang sees. If `source.included` is not set, they are read from the disk and recorded there, each
/// once, so that the record is exactly what was compiled. `source` must outlive the result.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> makeFileSystem(ModuleInput &source);

} // namespace weft::frontend
