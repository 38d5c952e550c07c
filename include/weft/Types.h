#pragma once

#include "weft/Error.h"
#include "weft/Range.h"

#include <optional>
#include <vector>

namespace weft {

/// A scalar or vector type. SPIR-V's integers have no sign.
struct Type {
  enum class Kind { Unknown, Bool, Integer, Float }; ///< Unknown: a struct, a pointer, or no stated type.

  Kind kind = Kind::Unknown;
  unsigned bits = 0;
  unsigned components = 1;

  /// As "f32", "4xi8" or "bool"; "void" if it is unknown.
  WEFT_API std::string name() const;
};

struct Parameter {
  enum class Kind { Value, Global, Constant, Local, Image, Sampler };

  std::string name; ///< Empty if the module gives none.
  Kind kind = Kind::Value;
  Type type;             ///< Of the value, or of what the pointer points to.
  bool readOnly = false; ///< The module says that nothing is written through it.
  size_t size = 0;       ///< Of a value, in bytes. A vector of three takes the room of four.
};

struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
  uint64_t localVariableBytes = 0;
  Size requiredLocalSize;
  unsigned requiredSubGroupSize = 0; ///< 0 if the kernel leaves it open.
};

struct SpecializationConstant {
  uint32_t id = 0;
  std::string name;
  Type type;
  uint64_t defaultBits = 0;
};

struct ProgramInfo {
  std::vector<Signature> kernels;
  std::vector<SpecializationConstant> specializationConstants;
  std::vector<std::string> capabilities;
  std::vector<std::string> extensions;
};

/// What kernels run on.
struct DeviceInfo {
  std::string cpu;
  unsigned threads = 0;
  unsigned vectorBits = 0;
  unsigned subGroupSize = 0; ///< For kernels that require none.
};

WEFT_API DeviceInfo deviceInfo();

/// Weft's, as "1.2.3".
WEFT_API const char *version();

} // namespace weft
