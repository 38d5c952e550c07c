#pragma once

#include "abi/Launch.h"

#include <optional>
#include <string>
#include <vector>

namespace weft::abi {

/// A scalar or vector type as the host sees it. SPIR-V's integers have no sign.
struct ValueType {
  enum class Kind { Unknown, Bool, Integer, Float }; ///< Unknown: a struct, a pointer, or no stated type.
  Kind kind = Kind::Unknown;
  unsigned bits = 0;
  unsigned components = 1;
};

struct Parameter {
  /// What the argument block holds for the parameter.
  enum class Kind {
    Value,    ///< A scalar, vector or struct: its bytes.
    Global,   ///< A pointer: the address.
    Constant, ///< A pointer: the address.
    Local,    ///< A pointer: a 64-bit offset into Launch::localArgumentBytes, a multiple of maxAlignment.
    Image,    ///< The address of the image's descriptor.
    Sampler,  ///< The sampler's bits, in 64 bits.
  };

  std::string name; ///< Empty if the module gives none.
  Kind kind = Kind::Value;
  ValueType type;        ///< Of the value, or of what the pointer points to.
  bool readOnly = false; ///< The module says that nothing is written through it.
  uint32_t offset = 0;   ///< In the argument block, aligned by OpenCL's rules.
  uint32_t size = 0;     ///< In the argument block. A vector of three takes the room of four.
};

struct KernelInfo {
  std::string name; ///< The entry point's name, which is also that of its function in kernel IR.
  std::vector<Parameter> parameters;
  uint32_t argumentBytes = 0;
  uint64_t localVariableBytes = 0; ///< The local variables that the kernel can reach.
  std::optional<Size3> requiredLocalSize;
  unsigned requiredSubGroupSize = 0; ///< 0 if the kernel leaves it open.
};

struct SpecializationConstant {
  uint32_t id = 0;
  std::string name;
  ValueType type;
  uint64_t defaultBits = 0;
};

/// What a front end tells the host about a module.
struct ModuleInfo {
  std::vector<KernelInfo> kernels;
  std::vector<SpecializationConstant> specializationConstants;
  std::vector<std::string> capabilities;
  std::vector<std::string> extensions;
};

} // namespace weft::abi
