#pragma once

#include "weft/Types.h"

#include <optional>
#include <string_view>

namespace spirv_run {

/// A kernel's name as C++ has it, if it is mangled. DPC++ names a kernel after a type.
std::string demangledName(const weft::Signature &kernel);

/// A pointer within a struct parameter, which a command line names as PARAMETER+OFFSET. It has an index of its own,
/// past those of the parameters.
struct MemberPointer {
  unsigned parameter;
  unsigned offset; ///< In bytes.
};

/// Empty for the index of a parameter.
std::optional<MemberPointer> memberPointerAt(const weft::Signature &kernel, unsigned index);

/// A parameter's name, or its index if it has none.
std::string nameOf(const weft::Signature &kernel, unsigned index);

/// The parameter with that name, or else that index, or a pointer within one. Throws if there is none.
unsigned findParameter(const weft::Signature &kernel, std::string_view name);

/// As "value", "global" or "image".
std::string kindName(const weft::Parameter &parameter);

/// As "f32", "global const 4xf32*" or "24 bytes".
std::string typeName(const weft::Parameter &parameter);

/// As "saxpy(a: f32, x: global const f32*)".
std::string format(const weft::Signature &kernel);

} // namespace spirv_run
