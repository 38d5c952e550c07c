#pragma once

#include <llvm/ADT/StringRef.h>

#include <array>

namespace weft::ir {

/// A scalar or a vector, or a pointer to one, as a mangled name states it.
struct MangledType {
  bool isUnsigned = false;
  bool isFloating = false;
  unsigned bytes = 0;        ///< 0 for any other type. A vector of three takes the room of four.
  unsigned addressSpace = 0; ///< SPIR's number, for a pointer.
};

/// What the name of an OpenCL C function tells beyond its LLVM type.
struct Demangled {
  llvm::StringRef name;
  std::array<MangledType, 2> parameters; ///< The first two decide between all overloads that LLVM's types don't.
};

/// Takes apart a name like `_Z10atomic_minPU3AS1Vjj`. One that is not mangled stays as it is.
Demangled demangle(llvm::StringRef symbol);

} // namespace weft::ir
