#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// The contents of files, by path.
using FileContents = std::map<std::string, std::string>;

/// All that a compilation read from the disk. With it, the compilation can be repeated anywhere.
struct IncludedFiles {
  std::string workingDirectory;
  FileContents contents;
};

/// One SPIR-V module, or one translation unit of OpenCL C.
struct ModuleInput {
  enum class Language { Spirv, OpenClC };

  Language language = Language::Spirv;
  std::string contents;

  // For OpenCL C.
  std::string path; ///< Names the source in diagnostics, and is where `#include "..."` starts. May be empty.
  std::string options;
  FileContents headers;                  ///< Found by `#include` before those in the folders of `-I`.
  std::optional<IncludedFiles> included; ///< Set by the first compilation. Later ones leave the disk alone.

  std::map<uint32_t, uint64_t> specializationValues; ///< For SPIR-V: the bits of constants, by id.
};

/// Throws an Error if a module or a source is past the limit. It is cheap, so it can come before a copy is made.
void checkModuleSize(std::string_view contents);

/// What a program is made from.
struct ProgramInput {
  /// How far it has been built.
  enum class Form { Object, Library, Executable };

  std::vector<ModuleInput> modules;
  Form form = Form::Executable;
};

/// The program binary that applications save. docs/opencl-c.md describes the format.
std::string toBinary(const ProgramInput &input);

/// Nothing if the bytes are not a whole program binary of a known version.
std::optional<ProgramInput> fromBinary(std::string_view binary);

} // namespace weft
