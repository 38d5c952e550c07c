#pragma once

#include "weft/Kernel.h"

#include <cstring>
#include <map>

namespace weft {

struct ModuleInput;

namespace runtime {
class Program;
}

/// The value of a specialization constant: a number or a `bool`, of the constant's size.
struct Constant {
  template <class Value>
    requires(std::is_trivially_copyable_v<Value> && sizeof(Value) <= sizeof(uint64_t))
  Constant(Value value) : size(sizeof value) {
    std::memcpy(&bits, &value, sizeof value);
  }
  Constant(uint64_t bits, size_t size) : bits(bits), size(size) {}

  uint64_t bits = 0;
  size_t size;
};

struct BuildOptions {
  std::map<uint32_t, Constant> constants; ///< Specialization constants, by id.
  unsigned width = 0; ///< The work-items that run together: 0 to choose, 1 for the reference path, or a power of two.
  std::string compilerOptions; ///< For OpenCL C, as `clBuildProgram` takes them: "-cl-std=CL3.0 -D N=4".
};

/// A translation unit of OpenCL C.
struct Source {
  std::string text;
  std::string path; ///< Optional. It names the source in diagnostics, and `#include "..."` looks beside it.

  /// Whether a file of that name counts as OpenCL C.
  static bool isNamedBy(std::string_view path) { return path.ends_with(".cl") || path.ends_with(".CL"); }
};

/// SPIR-V or OpenCL C that has been read and checked. Each kernel is compiled when it is first launched. Copies share
/// everything, and may be used from several threads.
class WEFT_API Program {
public:
  /// `module` is the bytes of a binary of either byte order, or assembly text.
  explicit Program(std::string_view module, const BuildOptions &options = {});

  /// Reads a module from a file, or OpenCL C if its name ends in `.cl`.
  static Program load(const std::string &path, const BuildOptions &options = {});

  /// Joins modules, resolving the imports of each against the others' exports.
  static Program link(const std::vector<std::string_view> &modules, const BuildOptions &options = {});

  /// Compiles OpenCL C, and links the units. The message of an Error has the compiler's diagnostics.
  static Program compile(const std::vector<Source> &sources, const BuildOptions &options = {});

  /// Links SPIR-V with OpenCL C. Either may use the other's functions and variables.
  static Program link(const std::vector<std::string_view> &modules, const std::vector<Source> &sources,
                      const BuildOptions &options);

  const ProgramInfo &info() const { return *description; }

  /// The compiler's warnings.
  const std::string &log() const;

  /// The name may be left out if there is only one kernel.
  Kernel kernel(std::string_view name = {}) const;

private:
  Program(std::span<const ModuleInput> modules, const BuildOptions &options);

  std::shared_ptr<runtime::Program> program;
  std::shared_ptr<const ProgramInfo> description;
};

} // namespace weft
