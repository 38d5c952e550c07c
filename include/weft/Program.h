#pragma once

#include "weft/Kernel.h"

#include <cstring>
#include <map>

namespace weft {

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
};

/// SPIR-V that has been read and checked. Each kernel is compiled when it is first launched. Copies share everything,
/// and may be used from several threads.
class WEFT_API Program {
public:
  /// `module` is the bytes of a binary of either byte order, or assembly text.
  explicit Program(std::string_view module, const BuildOptions &options = {});

  /// Reads a module from a file.
  static Program load(const std::string &path, const BuildOptions &options = {});

  /// Joins modules, resolving the imports of each against the others' exports.
  static Program link(const std::vector<std::string_view> &modules, const BuildOptions &options = {});

  const ProgramInfo &info() const { return *description; }

  /// The name may be left out if there is only one kernel.
  Kernel kernel(std::string_view name = {}) const;

private:
  Program(std::span<const std::string_view> modules, const BuildOptions &options);

  std::shared_ptr<runtime::Program> program;
  std::shared_ptr<const ProgramInfo> description;
};

} // namespace weft
