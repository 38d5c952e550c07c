#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// What the compiler tells the host about a kernel that it has compiled with checks. The code names sites and variables
/// by their indices here.
namespace weft::abi {

enum class Space : uint8_t { Global, Constant, Local, Private };

struct SourceLine {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  std::string text; ///< Empty unless the program has the source.
};

/// An instruction that is checked.
struct CheckSite {
  /// A volatile load counts as atomic, since that is all that OpenCL 1.2 has for one.
  enum class Kind : uint8_t { Read, Write, AtomicRead, AtomicWrite, AtomicUpdate, Barrier };
  /// How much of what it reads must have been written. A vector or a struct may be used in part.
  enum class Needs : uint8_t { Nothing, SomeBytes, AllBytes };

  Kind kind = Kind::Read;
  Needs needs = Needs::Nothing;
  bool acquires = false;
  bool releases = false;
  bool isCopy = false; ///< The code doesn't tell what it writes.
  uint32_t alignment = 1;
  std::vector<SourceLine> lines; ///< Its own, and then those of the calls that lead to it. Empty if unknown.

  bool writes() const { return kind == Kind::Write || kind == Kind::AtomicWrite || kind == Kind::AtomicUpdate; }
};

/// A variable or a parameter that accesses start from.
struct CheckVariable {
  std::string name; ///< Empty if the module gives none.
  Space space = Space::Global;
  uint64_t bytes = 0;     ///< Unless the launch decides.
  bool isWritten = false; ///< By an access that is known to start from it.
};

struct CheckTable {
  /// In place of a variable, for a pointer that was loaded or made from an integer.
  static constexpr uint32_t unknownVariable = UINT32_MAX;
  static constexpr unsigned siteBits = 19;

  std::vector<CheckSite> sites;
  std::vector<CheckVariable> variables; ///< The first are the kernel's parameters, all of them.
  bool writesUnknownVariables = false;
  uint64_t largestAccess = 0; ///< In bytes, other than copies.
  unsigned subGroupSize = 0;
};

} // namespace weft::abi
