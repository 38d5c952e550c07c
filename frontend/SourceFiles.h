#pragma once

#include "support/ProgramInput.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace weft::frontend {

/// Folders that exist only in memory: for the headers that every program starts with, and for ModuleInput::headers.
inline constexpr const char *systemFolder = "/<weft>/include";
inline constexpr const char *headerFolder = "/<weft>/headers";

/// Extensions.cl, in the system folder.
inline constexpr const char *extensionsHeader = "extensions.h";

/// The path under which clang finds the source.
std::string mainFileOf(const ModuleInput &source);

/// The files that clang sees. If `source.included` is not set, they are read from the disk and recorded there, each
/// once, so that the record is exactly what was compiled. `source` must outlive the result.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> makeFileSystem(ModuleInput &source);

} // namespace weft::frontend
